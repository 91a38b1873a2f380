//! What names hint at. A name is read as words, so `J_Bip_C_Head`, `mixamorig:Head` and `Bip01 Head` agree.

/// Words that mark a control, a tip, or something worn on or lying beside the thing named.
const NOT_ITSELF: [&str; 31] = [
    "aim",
    "attach",
    "band",
    "brow",
    "brows",
    "control",
    "controller",
    "ctrl",
    "end",
    "gear",
    "hair",
    "hat",
    "ik",
    "lash",
    "lashes",
    "lid",
    "lids",
    "look",
    "mch",
    "nub",
    "patch",
    "pole",
    "shadow",
    "slot",
    "socket",
    "target",
    "tip",
    "top",
    "track",
    "tracker",
    "wear",
];

/// Splits at punctuation and digits, and before the capital that starts a word.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().take(200).collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let beside = [index.wrapping_sub(1), index + 1]
            .map(|at| letters.get(at).is_some_and(|c| c.is_lowercase()));
        if !letter.is_alphabetic() || (letter.is_uppercase() && beside.contains(&true)) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|c| c.is_alphabetic()));
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn names(name: &str, any_of: &[&str]) -> bool {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    has(any_of) && !has(&NOT_ITSELF)
}

pub(crate) fn is_head(name: &str) -> bool {
    names(
        name,
        &[
            "head", "skull", "kopf", "cabeza", "tete", "tête", "頭", "头",
        ],
    )
}

pub(crate) fn is_eye(name: &str) -> bool {
    names(
        name,
        &[
            "eye", "eyes", "eyeball", "eyeballs", "leye", "reye", "lefteye", "righteye", "iris",
            "pupil", "目", "左目", "右目",
        ],
    )
}

/// 1 for the character's left, -1 for its right, and 0 if the name does not say.
pub(crate) fn side(name: &str) -> f32 {
    let side = |word: &String| match word.as_str() {
        word if word == "l" || word.starts_with("left") || word.starts_with('左') => Some(1.0),
        word if word == "r" || word.starts_with("right") || word.starts_with('右') => Some(-1.0),
        _ => None,
    };
    words(name).iter().find_map(side).unwrap_or(0.0)
}

pub(crate) fn is_jaw(name: &str) -> bool {
    names(name, &["jaw", "jawroot", "lowerjaw", "顎", "あご"]) && !names(name, &["upper"])
}

pub(crate) fn is_collar(name: &str) -> bool {
    names(
        name,
        &["clavicle", "collar", "collarbone", "肩", "左肩", "右肩"],
    )
}
