//! Setting one field of a RON text, and adding one entry.

use greenroom_ron::{Edit, Node, append, indent_of, number};

/// Gives a field or map key this value, adding it after the others if it is missing.
pub(crate) fn set_field(text: &str, node: &Node, name: &str, value: &str) -> Vec<Edit> {
    match node.field(text, name) {
        Some(field) => vec![(field.value.clone(), value.into())],
        None => append(text, node, &[format!("{name}: {value}")]),
    }
}

/// Adds `entry` to a list so that it has this index. Comments stay with the entries below them.
pub(crate) fn insert(text: &str, list: &Node, index: usize, entry: &str) -> Vec<Edit> {
    let Some(next) = list.children.get(index) else {
        return append(text, list, &[entry.into()]);
    };
    let start = next.span().start;
    let (indent, is_first_on_line) = indent_of(text, start);
    if !is_first_on_line {
        return vec![(start..start, format!("{entry}, "))];
    }
    let mut at = start - indent.len();
    while let Some(line) = text[..at].split_inclusive('\n').next_back()
        && line.trim_start().starts_with("//")
    {
        at -= line.len();
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    vec![(at..at, format!("{indent}{entry},{newline}"))]
}

/// Numbers in brackets, each to so many decimal places.
pub(crate) fn vector(parts: &[f32], decimals: usize) -> String {
    let parts = Vec::from_iter(parts.iter().map(|&part| number(part, decimals)));
    format!("({})", parts.join(", "))
}
