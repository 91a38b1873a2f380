//! Which of a model's morph targets make each shape, by the conventions for naming them.

use crate::{
    Bearing, Lips,
    bearing::Shape::{self, *},
};

/// Ways to make a shape, the best first. A way is targets and their weights, and is used if the
/// model has its first target. A `*` stands for a left or a right, or neither.
type Ways = &'static [&'static [(&'static str, f32)]];

/// ARKit, Oculus visemes, VRChat, VRM, VRoid, MikuMikuDance, Character Creator, Autodesk Character
/// Generator, and plain words. A jaw that opens to a scream gets the part of that which speech uses.
#[rustfmt::skip]
const CONVENTIONS: [(Shape, Ways); 24] = [
    (Blink, &[&[("eyeblink*", 1.0)], &[("fcleyeclose", 1.0)], &[("blink", 1.0)], &[("blink*", 1.0)], &[("*eyeclose", 1.0)], &[("eyeclose*", 1.0)], &[("eyeclosed*", 1.0)], &[("eyesclosed*", 1.0)], &[("まばたき", 1.0)]]),
    (EyesWide, &[&[("eyewide*", 0.8)], &[("fcleyesurprised", 0.7)], &[("*eyeopen", 0.7)], &[("eyeswide*", 0.8)], &[("びっくり", 0.7)]]),
    (Squint, &[&[("eyesquint*", 0.7), ("cheeksquint*", 0.4)], &[("fcleyeangry", 0.6)], &[("*squint", 0.6)], &[("squint*", 0.6)]]),
    (LookLeft, &[&[("eyelookoutl", 1.0), ("eyelookinr", 1.0)], &[("lookl", 1.0)], &[("eyeslookl", 1.0)]]),
    (LookRight, &[&[("eyelookoutr", 1.0), ("eyelookinl", 1.0)], &[("lookr", 1.0)], &[("eyeslookr", 1.0)]]),
    (LookUp, &[&[("eyelookup*", 1.0)], &[("lookup", 1.0)], &[("eyeslookup", 1.0)]]),
    (LookDown, &[&[("eyelookdown*", 1.0)], &[("lookdown", 1.0)], &[("eyeslookdown", 1.0)]]),
    (BrowsUp, &[&[("browouterup*", 0.8), ("browinnerup", 0.6)], &[("fclbrwsurprised", 1.0)], &[("browraiseouter*", 0.8), ("browraiseinner*", 0.6)], &[("*browup", 0.8), ("rrbrowup", 0.8), ("llbrowup", 0.8)], &[("browsup*", 1.0)], &[("browup*", 1.0)], &[("上", 0.8)]]),
    (BrowsKnit, &[&[("browinnerup", 0.85), ("browdown*", 0.2)], &[("fclbrwsorrow", 1.0), ("fcleyesorrow", 0.5)], &[("browraiseinner*", 0.85)], &[("*sad", 0.8), ("*pityful", 0.5)], &[("worry", 1.0)], &[("worried", 1.0)], &[("困る", 1.0)]]),
    (BrowsDown, &[&[("browdown*", 0.9)], &[("fclbrwangry", 1.0)], &[("browdrop*", 0.9)], &[("*browdown", 1.0), ("rrbrowdown", 0.3), ("llbrowdown", 0.3)], &[("browsdown*", 1.0)], &[("frown", 1.0)], &[("怒り", 1.0)]]),
    (Smile, &[&[("mouthsmile", 0.65), ("cheeksquint*", 0.3)], &[("mouthsmile*", 0.65), ("cheeksquint*", 0.3)], &[("fclmthfun", 0.9), ("fclbrwfun", 0.5), ("fcleyefun", 0.4)], &[("*smileclose", 0.75)], &[("smile*", 1.0)], &[("にやり", 0.8)]]),
    (Downturn, &[&[("mouthfrown*", 0.65)], &[("fclmthangry", 0.8)], &[("*mouthsad", 0.7)]]),
    (Sneer, &[&[("nosesneer*", 0.7), ("mouthupperup*", 0.25)], &[("*disgust", 0.7)], &[("sneer*", 0.7)]]),
    (Joy, &[&[("fclallfun", 1.0)], &[("happy", 1.0)], &[("fun", 1.0)], &[("relaxed", 1.0)], &[("joy", 0.7)]]),
    (Anger, &[&[("fclallangry", 1.0)], &[("angry", 1.0)], &[("anger", 1.0)]]),
    (Sorrow, &[&[("fclallsorrow", 0.8)], &[("sad", 1.0)], &[("sorrow", 1.0)]]),
    (Surprise, &[&[("fclallsurprised", 0.7)], &[("surprised", 1.0)], &[("surprise", 1.0)]]),
    (Shape::Lips(Lips::Closed), &[&[("visemepp", 0.8)], &[("vpp", 0.8)], &[("pp", 0.8)], &[("vexplosive", 0.7)], &[("mpbup", 0.6), ("mpbdown", 0.6), ("mpb", 0.6)], &[("mouthpress*", 0.4)]]),
    (Shape::Lips(Lips::Bitten), &[&[("visemeff", 0.8)], &[("vff", 0.8)], &[("ff", 0.8)], &[("fv", 0.8)], &[("mouthrolllower", 0.5), ("jawopen", 0.05)]]),
    (Shape::Lips(Lips::Teeth), &[&[("visemei", 0.7)], &[("visemeih", 0.7)], &[("vih", 0.7)], &[("fclmthi", 0.7)], &[("ih", 0.7)], &[("i", 0.7)], &[("い", 0.7)], &[("tdi", 0.7)], &[("jawopen", 0.08), ("mouthstretch*", 0.25), ("mouthlowerdown*", 0.25), ("mouthupperup*", 0.15)], &[("mouthwide", 0.7)], &[("mouthopen", 0.15)]]),
    (Shape::Lips(Lips::Open), &[&[("visemee", 0.75)], &[("ve", 0.75)], &[("fclmthe", 0.7)], &[("ee", 0.7)], &[("e", 0.7)], &[("え", 0.7)], &[("axe", 0.8)], &[("jawopen", 0.2), ("mouthstretch*", 0.15), ("mouthlowerdown*", 0.25)], &[("mouthopen", 0.45), ("mouthwide", 0.3)]]),
    (Shape::Lips(Lips::Wide), &[&[("visemeaa", 0.75)], &[("vaa", 0.75)], &[("fclmtha", 0.7)], &[("aa", 0.7)], &[("a", 0.7)], &[("あ", 0.7)], &[("aeaa", 0.8)], &[("jawopen", 0.35), ("mouthlowerdown*", 0.2)], &[("mouthopen", 0.75)]]),
    (Shape::Lips(Lips::Rounded), &[&[("visemeo", 0.75)], &[("visemeoh", 0.75)], &[("voh", 0.75)], &[("fclmtho", 0.7)], &[("oh", 0.7)], &[("o", 0.7)], &[("お", 0.7)], &[("aoa", 0.8)], &[("jawopen", 0.22), ("mouthfunnel", 0.45)], &[("mouthopen", 0.3), ("mouthround", 0.65)]]),
    (Shape::Lips(Lips::Puckered), &[&[("visemeu", 0.75)], &[("visemeou", 0.75)], &[("vou", 0.75)], &[("fclmthu", 0.75)], &[("ou", 0.75)], &[("u", 0.75)], &[("う", 0.75)], &[("uwu", 0.8)], &[("jawopen", 0.08), ("mouthpucker", 0.55), ("mouthfunnel", 0.25)], &[("mouthround", 0.9)], &[("mouthopen", 0.2)]]),
];

/// Each whole expression, and the part that makes it needless.
const WHOLES: [(Shape, Shape); 4] = [
    (Joy, Smile),
    (Anger, BrowsDown),
    (Sorrow, BrowsKnit),
    (Surprise, BrowsUp),
];

/// A model's morph targets, and what each is for.
#[derive(Clone, Debug, Default)]
pub struct Face {
    keys: Vec<String>,
    /// A target's index, a shape, and the target's weight when that shape is full. In order of target.
    uses: Vec<(usize, Shape, f32)>,
}

impl Face {
    /// Reads the names of all of a model's targets. Several meshes may repeat one.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut face = Self {
            keys: names.into_iter().map(key).collect(),
            uses: Vec::new(),
        };
        for (shape, ways) in CONVENTIONS {
            let is_needless = WHOLES
                .iter()
                .any(|&(whole, part)| whole == shape && face.has(part));
            let is_there = |way: &&&[(&str, f32)]| face.matching(way[0].0).next().is_some();
            let way = ways.iter().find(is_there).filter(|_| !is_needless);
            for &(pattern, weight) in way.copied().unwrap_or_default() {
                let targets = Vec::from_iter(face.matching(pattern));
                (face.uses).extend(targets.into_iter().map(|target| (target, shape, weight)));
            }
        }
        face.uses.sort_by_key(|it| it.0);
        face
    }

    /// Whether any convention has a target of this name.
    pub fn knows(name: &str) -> bool {
        let mut patterns = CONVENTIONS.iter().flat_map(|it| it.1).copied().flatten();
        let key = key(name);
        patterns.any(|it| matches(it.0, &key))
    }

    /// The targets with this name, in any spelling. A name with no side finds both sides.
    pub fn targets_named(&self, name: &str) -> Vec<usize> {
        let exact = Vec::from_iter(self.matching(&key(name)));
        match exact.is_empty() {
            true => self.matching(&(key(name) + "*")).collect(),
            false => exact,
        }
    }

    /// Whether it can move its lips.
    pub fn speaks(&self) -> bool {
        self.has(Shape::Lips(Lips::Wide))
    }

    /// Stops using the targets that move the eyes, for a model whose eyes have bones.
    pub fn leave_gaze(&mut self) {
        (self.uses).retain(|it| !matches!(it.1, LookLeft | LookRight | LookUp | LookDown));
    }

    /// The weight to add to each target that has any.
    pub fn weights<'a>(&'a self, bearing: &'a Bearing) -> impl Iterator<Item = (usize, f32)> + 'a {
        let weights = self.uses.chunk_by(|a, b| a.0 == b.0).map(|uses| {
            let weights = uses.iter().map(|it| bearing.face[it.1] * it.2);
            (uses[0].0, weights.sum::<f32>().min(1.0))
        });
        weights.filter(|it| it.1 > 1e-3)
    }

    fn has(&self, shape: Shape) -> bool {
        self.uses.iter().any(|it| it.1 == shape)
    }

    fn matching<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.keys.len()).filter(move |&index| matches(pattern, &self.keys[index]))
    }
}

fn matches(pattern: &str, key: &str) -> bool {
    let Some((before, after)) = pattern.split_once('*') else {
        return pattern == key;
    };
    let side = key
        .strip_prefix(before)
        .and_then(|it| it.strip_suffix(after));
    // `*sad` is half of a face, and `sad` is a whole expression.
    matches!(side, Some("l" | "r")) || (side == Some("") && after.is_empty())
}

/// A name without its case, its punctuation and what exporters put round it.
fn key(name: &str) -> String {
    let name = name.to_lowercase();
    // The mesh's or the deformer's name comes first, as in `blendShape1.jawOpen`. `blink.L` has none.
    let own = name.rsplit_once(['.', ':']).map(|it| it.1);
    let is_suffix =
        |it: &&str| ["l", "r", "left", "right"].contains(it) || it.parse::<u32>().is_ok();
    let name = own.filter(|it| !is_suffix(it)).unwrap_or(&name);
    let name = name.find("fcl_").map_or(name, |at| &name[at..]);
    let name = match name.strip_suffix("_h") {
        Some(name) => name.strip_prefix("t_").unwrap_or(name),
        None => name,
    };
    let key = String::from_iter(name.chars().filter(|it| it.is_alphanumeric()));
    match (key.strip_suffix("left"), key.strip_suffix("right")) {
        (Some(stem), _) => format!("{stem}l"),
        (_, Some(stem)) => format!("{stem}r"),
        _ => key,
    }
}
