//! Commands that were meant as Yarn's own, such as `<<If $x>>` and `<<end if>>`.
//!
//! A game may have a `<<Jump Cat 2>>` or a `<<shop>>`, so what follows must fit the keyword too.

use super::spelling::{Slip, bare, slip};

/// What to write in place of a command, if it was meant as a keyword. Values may follow `typed`.
pub(super) fn remedy(
    typed: &str,
    has_values: bool,
    is_talk: impl Fn(&str) -> bool,
) -> Option<String> {
    let typed = typed.trim();
    let (word, rest) = typed.split_at(
        typed
            .find([' ', '\t', '(', '$', '!'])
            .unwrap_or(typed.len()),
    );
    let (name, rest) = (bare(word), rest.trim_start());
    // Few of a game's commands get past this, and what follows is slow.
    if !name.starts_with(['c', 'd', 'e', 'f', 'i', 'j', 'o', 'r', 's', 'w', '/']) {
        return None;
    }
    let is_close = |keyword: &str| {
        name.len().abs_diff(keyword.len()) <= 1 && strsim::osa_distance(&name, keyword) <= 1
    };
    let is_plainly = |keyword: &str| name == keyword || slip(&name, keyword) == Some(Slip::Plain);
    let is_alone = rest.is_empty() && !has_values;
    let is_one_word = rest.is_empty() == has_values && !rest.contains(char::is_whitespace);
    let is_condition = rest.contains(['$', '(']) || ["true", "false"].contains(&rest);
    let starts_with_fact = rest
        .trim_start_matches("not ")
        .trim_start_matches(['!', '('])
        .starts_with('$');
    let is_assignment = rest.starts_with('$') && (rest.contains('=') || rest.contains(" to "));
    let is_number = rest.parse::<f64>().is_ok() || (rest.is_empty() && has_values);
    let closer = ["endif", "endonce", "endenum"].into_iter().find(|closer| {
        let block = &closer["end".len()..];
        (name == "end" && rest.eq_ignore_ascii_case(block))
            || (is_alone && (is_close(closer) || name.strip_prefix('/') == Some(block)))
    });
    let keyword = match &*name {
        _ if let Some(closer) = closer => return Some(format!("write `<<{closer}>>`")),
        "wait" if word == "wait" => {
            let is_time = is_alone || rest.starts_with(|c: char| c.is_ascii_digit() || c == '$');
            return is_time.then(|| {
                "give the seconds alone, as in `<<wait 1.5>>` or `<<wait {$pause}>>`".into()
            });
        }
        "setsaliency" if word == "set_saliency" => {
            return rest
                .parse::<crate::Salience>()
                .err()
                .filter(|_| !has_values)
                .map(|it| it.to_string());
        }
        "else"
            if rest
                .get(..3)
                .is_some_and(|start| start.eq_ignore_ascii_case("if ")) =>
        {
            return Some(format!("write `<<elseif {}>>`", &rest[3..]));
        }
        "if" if !rest.is_empty() => "if",
        _ if starts_with_fact && is_close("if") => "if",
        _ if is_condition && (name == "elif" || is_close("elseif")) => "elseif",
        _ if is_assignment && is_close("set") => "set",
        _ if is_assignment && is_close("declare") => "declare",
        "call" if rest.ends_with(')') => "call",
        "once" if is_alone || rest.starts_with("if ") => "once",
        "stop" if is_alone => "stop",
        _ if is_alone && is_plainly("else") => "else",
        _ if is_alone && is_close("return") => "return",
        _ if is_number && is_plainly("wait") => "wait",
        _ => ["jump", "detour"].into_iter().find(|keyword| {
            is_one_word && (is_plainly(keyword) || (is_close(keyword) && is_talk(rest)))
        })?,
    };
    let dots = if has_values { " ..." } else { "" };
    Some(format!(
        "write `<<{}{dots}>>`",
        format!("{keyword} {rest}").trim_end()
    ))
}
