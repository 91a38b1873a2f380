//! Which of a text's variants are shown, for naming its recordings.

use super::template::{self, Piece};
use crate::{Value, limits};

/// One set of variants, each with the sets that are inside it.
struct Set {
    argument: usize,
    variants: Vec<Vec<Set>>,
}

/// All the sets of a text.
pub(crate) struct Variants(Vec<Set>);

/// The sets up to the end of a variant, and whether another follows.
fn read<'a>(pieces: &mut dyn Iterator<Item = Piece<'a>>, depth: usize) -> (Vec<Set>, bool) {
    let mut sets = Vec::new();
    while let Some(piece) = pieces.next() {
        match piece {
            Piece::Variants(argument) if depth < limits::NESTING => {
                let (mut variants, mut has_next) = (Vec::new(), true);
                while has_next {
                    let inner;
                    (inner, has_next) = read(pieces, depth + 1);
                    variants.push(inner);
                }
                sets.push(Set { argument, variants });
            }
            Piece::NextVariant => return (sets, true),
            Piece::EndOfVariants => break,
            _ => {}
        }
    }
    (sets, false)
}

impl Variants {
    pub fn of(template: &str) -> Self {
        Self(read(&mut template::pieces(template), 0).0)
    }

    /// The number of each variant that these values show, in reading order.
    pub fn picked(&self, values: &[Value]) -> Vec<usize> {
        let (mut open, mut picked) = (Vec::from_iter(self.0.iter().rev()), Vec::new());
        while let Some(set) = open.pop() {
            let wanted = values.get(set.argument).and_then(Value::as_number);
            let index = wanted
                .filter(|it| *it >= 0.0)
                .map_or(usize::MAX, |it| it as usize);
            let index = index.min(set.variants.len() - 1);
            picked.push(index);
            open.extend(set.variants[index].iter().rev());
        }
        picked
    }

    /// These values once for each way in which the text can come out, unless there are more than `most`.
    pub fn every(&self, values: &[Value], most: usize) -> Option<Vec<Vec<Value>>> {
        let mut all = Vec::new();
        let mut partial = vec![(values.to_vec(), Vec::from_iter(self.0.iter().rev()))];
        while let Some((values, mut open)) = partial.pop() {
            let Some(set) = open.pop() else {
                all.push(values);
                continue;
            };
            (all.len() + partial.len() + set.variants.len() <= most).then_some(())?;
            for (index, inner) in set.variants.iter().enumerate().rev() {
                let mut values = values.clone();
                *values.get_mut(set.argument)? = (index as u32).into();
                partial.push((
                    values,
                    open.iter().copied().chain(inner.iter().rev()).collect(),
                ));
            }
        }
        Some(all)
    }
}
