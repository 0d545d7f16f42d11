//! What the suites read from a page of Markdown.

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use std::fs;
use std::path::Path;

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// Where its links and pictures lead, as written.
    pub links: Vec<String>,
    /// The names that GitHub gives its headings.
    pub anchors: Vec<String>,
    blocks: Vec<Block>,
}

struct Block {
    language: String,
    /// The anchor of the heading above it.
    section: String,
    code: String,
}

impl Page {
    pub fn read(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        Ok(Self::parse(&fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?))
    }

    pub fn parse(text: &str) -> Self {
        let mut page = Self { text: text.to_owned(), ..Self::default() };
        let (mut words, mut language) = (String::new(), String::new());
        for event in Parser::new(text) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. } | Tag::CodeBlock(CodeBlockKind::Indented)) => words.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    words.clear();
                    language = name.into_string();
                }
                Event::Text(more) | Event::Code(more) => words += &more,
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor_of(&words)),
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    language: std::mem::take(&mut language),
                    section: page.anchors.last().cloned().unwrap_or_default(),
                    code: words.clone(),
                }),
                _ => {}
            }
        }
        page
    }

    /// Its blocks of code in one language. There must be some, or a check of them could not fail.
    pub fn code(&self, language: &str) -> Result<Vec<String>> {
        self.code_where(language, |_| true)
    }

    /// The same, under one heading.
    pub fn code_under(&self, anchor: &str, language: &str) -> Result<Vec<String>> {
        self.code_where(language, |block| block.section == anchor).with_context(|| format!("under #{anchor}"))
    }

    fn code_where(&self, language: &str, is_wanted: impl Fn(&Block) -> bool) -> Result<Vec<String>> {
        let blocks = self.blocks.iter().filter(|block| block.language == language && is_wanted(block));
        let code: Vec<String> = blocks.map(|block| block.code.clone()).collect();
        ensure!(!code.is_empty(), "the page has no {language} code");
        Ok(code)
    }
}

fn anchor_of(heading: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    heading.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use super::Page;

    #[test]
    fn headings_links_and_code_are_told_apart() {
        let page = Page::parse(
            "# C and C++\n```c\n# no [link](a)\n```\n## Time, `find_package`\n| [a](b.md#c) |\n```c\n\tx\n```\n",
        );
        assert_eq!(page.anchors, ["c-and-c", "time-find_package"]);
        assert_eq!(page.links, ["b.md#c"]);
        assert_eq!(page.code("c").unwrap(), ["# no [link](a)\n", "\tx\n"]);
        assert_eq!(page.code_under("time-find_package", "c").unwrap(), ["\tx\n"]);
        assert!(page.code("cpp").is_err());
    }
}
