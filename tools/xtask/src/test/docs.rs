//! The `docs` suite: links lead somewhere, C names exist, and the recipes quote programs that are run.

use super::page::Page;
use super::tally::Tally;
use crate::library::{COMMITTED_HEADER, read_header};
use crate::process::{files_in, has_extension};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const RECIPES: &str = "docs/recipes.md";

pub fn run(tally: &mut Tally) -> Result<()> {
    let header = read_header(COMMITTED_HEADER)?;
    let manual = files_of("docs", "md")?;
    let readme = PathBuf::from("README.md");
    for file in manual.iter().chain(&files_of(".", "md")?) {
        let page = Page::read(file)?;
        let faults = [broken_links(file, &page), unknown_names(&page.text, &header.names())].concat();
        tally.record(&format!("docs: the links and names of {}", file.display()), none(faults));
    }

    let listed = Page::read(readme)?.links;
    let unlisted = manual.iter().filter(|file| !listed.iter().any(|link| Path::new(link) == *file));
    tally.record("docs: the README lists every page", none(unlisted.map(|file| file.display().to_string())));

    let examples =
        files_of("examples", "c")?.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let mut invented = Page::read(RECIPES)?.code("c")?;
    invented.retain(|code| !examples.iter().any(|example| quotes(code, example)));
    tally.record("docs: each recipe's code stands in an example", none(invented));
    Ok(())
}

fn files_of(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    Ok(files_in(folder)?.into_iter().filter(|file| has_extension(file, extension)).collect())
}

fn none(faults: impl IntoIterator<Item = String>) -> Result<()> {
    let faults = Vec::from_iter(faults);
    ensure!(faults.is_empty(), "these are wrong:\n{}", faults.join("\n"));
    Ok(())
}

/// The links within the project that lead to no file, or to no heading of a page.
fn broken_links(file: &Path, page: &Page) -> Vec<String> {
    let resolves = |link: &str| {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if path.is_empty() { file.to_owned() } else { file.with_file_name(path) };
        match anchor {
            "" => target.exists(),
            _ => Page::read(target).is_ok_and(|page| page.anchors.iter().any(|found| found == anchor)),
        }
    };
    page.links.iter().filter(|link| !link.contains("://") && !resolves(link)).cloned().collect()
}

/// The C names in `text` that the header lacks. One that ends in an underscore stands for a family.
fn unknown_names(text: &str, known: &BTreeSet<&str>) -> Vec<String> {
    let exists = |name: &str| match name.ends_with('_') {
        true => known.iter().any(|known| known.starts_with(name)),
        false => known.contains(name),
    };
    BTreeSet::from_iter(wayfield_header::names_in(text))
        .into_iter()
        .filter(|name| !exists(name))
        .map(str::to_owned)
        .collect()
}

/// Whether the lines of `code` stand together in `source`, however they are indented.
fn quotes(code: &str, source: &str) -> bool {
    let [code, source] = [code, source].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    !code.is_empty() && source.windows(code.len()).any(|lines| lines == code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_needs_its_file_and_its_heading() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.md");
        let text = "# Top\n[1](#top) [2](a.md#top) [3](a.md) [4](https://example.org/#x) [5](#end) [6](b.md)";
        fs::write(&file, text).unwrap();
        assert_eq!(broken_links(&file, &Page::parse(text)), ["#end", "b.md"]);
    }

    #[test]
    fn a_name_must_be_whole_unless_it_is_a_family() {
        let text = "`wf_map_create`, `wf_map_*`, `wf_map`, WF_MODE_ and `WF_OK`.";
        assert_eq!(unknown_names(text, &["WF_OK", "wf_map_create"].into()), ["WF_MODE_", "wf_map"]);
    }

    #[test]
    fn a_quotation_may_differ_only_in_indentation() {
        let source = "int main(void) {\n    a();\n    b();\n    c();\n}\n";
        assert!(quotes("a();\nb();\n", source));
        assert!(!quotes("a();\nc();\n", source) && !quotes("a(\n", source) && !quotes("", source));
    }
}
