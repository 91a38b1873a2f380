//! `greenroom graph`: the flow as Mermaid or DOT.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_story::tools::{self, Edge, EdgeKind, Figure, Vertex};

use crate::failure::{Outcome, note};
use crate::output::{spare_the_story, write_file};
use crate::story_path::StoryPath;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The language to write [default: dot if `--out` ends in .dot or .gv, else mermaid].
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draws only this talk. May be repeated.
    #[arg(long, value_name = "NAME")]
    talk: Vec<String>,
    /// Draws one box a talk, with the jumps and calls between them.
    #[arg(long)]
    overview: bool,
    /// The file to write [default: standard output].
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
}

/// Longer labels are cut, in characters.
const LONGEST_LABEL: usize = 60;
/// Mermaid refuses more unless its host raises the limit.
const MERMAID_EDGES: usize = 500;

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load()?;
    if let Some(out) = &args.out {
        spare_the_story(&loaded, out)?;
    }
    let story = loaded.story;
    for talk in &args.talk {
        crate::play::require_talk(&story, talk, "--talk")?;
    }
    let mut vertices = tools::diagram(&story);
    if args.overview {
        vertices = overview(&vertices);
    }
    if !args.talk.is_empty() {
        vertices = only(vertices, &args.talk);
    }
    let extension = args.out.as_ref().and_then(|out| out.extension());
    let by_name = extension
        .filter(|end| *end == "dot" || *end == "gv")
        .map(|_| Format::Dot);
    let format = args.format.or(by_name).unwrap_or(Format::Mermaid);
    let edges: usize = vertices.iter().map(|vertex| vertex.edges.len()).sum();
    if format == Format::Mermaid && edges > MERMAID_EDGES {
        note(format_args!(
            "warning: Mermaid draws {MERMAID_EDGES} edges by default and this has {edges}; \
             use `--overview`, `--talk` or `--format dot`"
        ));
    }
    let text = format.write(&vertices, !args.overview);
    match &args.out {
        Some(path) => write_file(path, text.as_bytes()),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

fn overview<'a>(steps: &[Vertex<'a>]) -> Vec<Vertex<'a>> {
    let (mut talks, mut index_of, mut owner) = (Vec::new(), HashMap::new(), HashMap::new());
    for step in steps {
        let index = *index_of.entry(step.talk).or_insert_with(|| {
            let (id, label) = (talks.len(), step.talk.to_string());
            talks.push(Vertex {
                id,
                talk: step.talk,
                figure: Figure::Start,
                label,
                edges: vec![],
                line: None,
                place: None,
            });
            id
        });
        owner.insert(step.id, index);
    }
    let mut drawn = HashSet::new();
    for step in steps {
        for edge in step.edges.iter().filter(|edge| edge.kind != EdgeKind::Next) {
            let (from, to) = (owner[&step.id], owner[&edge.to]);
            if drawn.insert((from, to, edge.kind)) {
                talks[from].edges.push(Edge { to, ..edge.clone() });
            }
        }
    }
    talks
}

/// The named talks, and the bare starts of those that they lead to.
fn only<'a>(mut vertices: Vec<Vertex<'a>>, talks: &[String]) -> Vec<Vertex<'a>> {
    let is_named = |vertex: &Vertex| talks.iter().any(|talk| *vertex.talk == **talk);
    for vertex in vertices.iter_mut().filter(|vertex| !is_named(vertex)) {
        vertex.edges.clear();
    }
    let targets: HashSet<_> = vertices
        .iter()
        .flat_map(|v| &v.edges)
        .map(|edge| edge.to)
        .collect();
    vertices.retain(|vertex| is_named(vertex) || targets.contains(&vertex.id));
    vertices
}

impl Format {
    /// Edges come last, because mentioning a vertex inside a group would move it there.
    fn write(self, vertices: &[Vertex], grouped: bool) -> String {
        let mut lines = vec![String::from(self.either("flowchart TD", "digraph story {"))];
        for (index, talk) in vertices.chunk_by(|a, b| a.talk == b.talk).enumerate() {
            if !grouped {
                lines.extend(
                    talk.iter()
                        .map(|vertex| format!("  {}", self.vertex(vertex))),
                );
                continue;
            }
            let name = self.label(talk[0].talk);
            lines.push(match self {
                Self::Mermaid => format!("  subgraph talk{index}[{name}]"),
                Self::Dot => format!("  subgraph cluster_{index} {{\n    label={name};"),
            });
            lines.extend(
                talk.iter()
                    .map(|vertex| format!("    {}", self.vertex(vertex))),
            );
            lines.push(self.either("  end", "  }").into());
        }
        for vertex in vertices {
            lines.extend(
                vertex
                    .edges
                    .iter()
                    .map(|edge| format!("  {}", self.edge(vertex.id, edge))),
            );
        }
        lines.join("\n") + self.either("\n", "\n}\n")
    }

    fn either<T>(self, mermaid: T, dot: T) -> T {
        match self {
            Self::Mermaid => mermaid,
            Self::Dot => dot,
        }
    }

    fn vertex(self, vertex: &Vertex) -> String {
        let (id, label) = (vertex.id, self.label(&vertex.label));
        let (open, close, attributes) = match vertex.figure {
            Figure::Start => ("([", "])", "shape=box, style=\"rounded,bold\""),
            Figure::Line => ("[", "]", "shape=box"),
            Figure::Decision => ("{", "}", "shape=diamond"),
            Figure::Step => ("[[", "]]", "shape=box, style=dashed"),
            Figure::End => ("((", "))", "shape=doublecircle"),
        };
        match self {
            Self::Mermaid => format!("n{id}{open}{label}{close}"),
            Self::Dot => format!("n{id} [label={label}, {attributes}];"),
        }
    }

    fn edge(self, from: usize, edge: &Edge) -> String {
        let (arrow, style) = match edge.kind {
            EdgeKind::Next => ("-->", None),
            EdgeKind::Jump => ("==>", Some("style=bold".into())),
            EdgeKind::Call => ("-.->", Some("style=dashed".into())),
        };
        let (to, label) = (
            edge.to,
            (!edge.label.is_empty()).then(|| self.label(&edge.label)),
        );
        match (
            self,
            label
                .as_ref()
                .map(|label| format!("label={label}"))
                .or(style),
        ) {
            (Self::Mermaid, _) => {
                let label = label.map(|label| format!("|{label}|")).unwrap_or_default();
                format!("n{from} {arrow}{label} n{to}")
            }
            (Self::Dot, Some(attribute)) => format!("n{from} -> n{to} [{attribute}];"),
            (Self::Dot, None) => format!("n{from} -> n{to};"),
        }
    }

    /// Text in quotes, with nothing in it that the format would act on.
    fn label(self, text: &str) -> String {
        let mut label = String::from('"');
        for (index, character) in text.chars().take(LONGEST_LABEL + 1).enumerate() {
            match (self, character) {
                _ if index == LONGEST_LABEL => label.push('…'),
                _ if character.is_control() => label.push(' '),
                (Self::Dot, '"' | '\\') => label.extend(['\\', character]),
                (Self::Dot, '&') => label.push_str("&amp;"),
                (Self::Mermaid, _) if "\"#&<>`|\\%$*_~[]{};".contains(character) => {
                    label.push_str(&format!("#{};", u32::from(character)));
                }
                _ => label.push(character),
            }
        }
        label + if text.is_empty() { " \"" } else { "\"" }
    }
}
