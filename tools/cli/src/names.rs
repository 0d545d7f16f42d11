//! What designers mean by the names of layers, classes and values.

/// A layer with one of these in its name was made to say where units cannot go.
const COLLISION_WORDS: &[&str] =
    &["collision", "collider", "collide", "collidable", "blocked", "impassable", "unwalkable"];
/// These also name things that block, but as often the art that shows them.
const SCENERY_WORDS: &[&str] = &["wall", "obstacle", "solid", "blocker", "blocking"];
const DECORATION_WORDS: &[&str] = &["shadow", "deco", "decor", "decoration"];
const NEGATIONS: &[&str] = &["no", "non", "not"];

/// The words of `Wall_tops2` or `isSolid`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if last.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a word of the name is in the list, in the singular or plural.
pub fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| list.contains(&word.strip_suffix('s').unwrap_or(word)))
}

pub fn is_negated(name: &str) -> bool {
    words(name).iter().any(|word| NEGATIONS.contains(&word.as_str()))
}

pub fn is_wall_word(word: &str) -> bool {
    has_word(word, COLLISION_WORDS) || has_word(word, SCENERY_WORDS)
}

pub fn suggests_wall(name: &str) -> bool {
    is_wall_word(name) && !is_negated(name)
}

pub fn suggests_collision(name: &str) -> bool {
    has_word(name, COLLISION_WORDS) && !is_negated(name)
}

/// As in `Wall shadows`, which lie on the floor.
pub fn suggests_decoration(name: &str) -> bool {
    has_word(name, DECORATION_WORDS)
}

pub fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// A name as one word of a command line.
pub fn quoted(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-/.".contains(it));
    match name {
        _ if is_plain => name.into(),
        _ if name.contains(['"', '$', '`', '!', '\\']) => format!("'{}'", name.replace('\'', r"'\''")),
        _ => format!("\"{name}\""),
    }
}
