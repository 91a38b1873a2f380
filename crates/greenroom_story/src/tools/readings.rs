//! Every whole line that fragments and variants can make, for actors and translators.
//!
//! It follows the flow without evaluating anything, so it may list lines that no play comes to.

use std::sync::Arc;

use crate::{
    LineId, Locale, Story, Value,
    arena::{Ix, LineIx, Map, NodeIx, Set},
    beat::recording_id,
    graph::Kind,
    source::Way,
};

/// Past these, from one first fragment, the lines are too many to record.
const MOST_READINGS: usize = 64;
const MOST_STEPS: usize = 4_000;
/// Older calls are forgotten, and their talks are taken to end the line.
const MOST_CALLS: usize = 4;

/// One fragment of a [`Reading`].
#[derive(Clone, Debug)]
struct Part {
    is_spaced: bool,
    line: LineIx,
    /// Which of the ways in which it can come out.
    variant: usize,
    values: Arc<[Value]>,
}

/// One way in which a line can come out.
#[derive(Clone, Debug)]
pub struct Reading {
    /// As [`Line::recording_id`](crate::Line::recording_id) gives it.
    pub id: LineId,
    /// Whether it shows a value, and so cannot be known in full.
    pub has_values: bool,
    /// Never empty.
    parts: Vec<Part>,
}

impl Reading {
    /// The place of each of its fragments in the [`script`](super::script).
    pub fn fragments(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|part| part.line.get())
    }

    /// With `…` for each value.
    pub fn text(&self, story: &Story, locale: &Locale) -> String {
        let graph = &story.graph;
        let marked = |part: &Part| {
            story
                .texts
                .marked(graph, &graph.lines[part.line], &part.values, locale)
        };
        let mut whole = marked(&self.parts[0]);
        for part in &self.parts[1..] {
            whole.append(part.is_spaced, None, &marked(part));
        }
        whole.finish(true, locale).text().into()
    }
}

/// What [`readings`] finds.
#[derive(Debug, Default)]
pub struct Readings {
    /// By their first fragments.
    pub all: Vec<Reading>,
    /// The places in the script of the fragments that begin more lines than can be listed.
    pub endless: Vec<usize>,
}

/// The steps to go on from after each open call, and how it was made.
type Calls = Vec<(Option<NodeIx>, Way)>;

/// One way through the flow, since the start of a line.
#[derive(Clone, Default)]
struct Path {
    calls: Calls,
    parts: Vec<Part>,
    is_spaced: bool,
    has_break: bool,
    is_glued: bool,
    /// How many of the innermost calls are functions that have said nothing yet.
    quiet: usize,
    is_capturing: bool,
}

struct Search<'a> {
    story: &'a Story,
    /// Where lines can begin, in the order found.
    starts: Set<(NodeIx, Calls)>,
    found: Map<LineId, Reading>,
    open: Vec<(Option<NodeIx>, Path)>,
    /// How many steps have been taken from the latest start.
    taken: usize,
}

/// None, for a story with no fragments.
pub fn readings(story: &Story) -> Readings {
    let graph = &story.graph;
    let is_start = |body: &&crate::graph::Body| {
        body.tracked
            && graph
                .subtree(body.root)
                .any(|it| matches!(graph.nodes[it].kind, Kind::Say(..) | Kind::Go(_)))
    };
    let roots = graph
        .bodies
        .iter()
        .filter(is_start)
        .map(|body| (body.root, Vec::new()));
    let mut search = Search {
        story,
        starts: roots.collect(),
        found: Map::default(),
        open: Vec::new(),
        taken: 0,
    };
    let (mut all, mut endless, mut followed) = (Map::default(), Set::default(), 0);
    let mut allowance = 400 * graph.nodes.items.len() + 100_000;
    while let Some((start, calls)) = search
        .starts
        .get_index(followed)
        .cloned()
        .filter(|_| allowance > 0)
    {
        followed += 1;
        search.open.push((
            Some(start),
            Path {
                calls,
                ..Path::default()
            },
        ));
        let is_whole = search.follow(&mut allowance);
        match graph
            .line_at(start)
            .filter(|_| !is_whole && !search.found.is_empty())
        {
            Some(line) => _ = endless.insert(line.get()),
            None => all.append(&mut search.found),
        }
        search.found.clear();
        search.open.clear();
    }
    let mut all = Vec::from_iter(all.into_values());
    all.sort_by_key(|reading| reading.parts[0].line);
    Readings {
        all,
        endless: Vec::from_iter(endless),
    }
}

impl Search<'_> {
    /// Whether it has followed every path.
    fn follow(&mut self, allowance: &mut usize) -> bool {
        let (mut seen, mut is_whole) = (Set::default(), true);
        while let Some((node, path)) = self.open.pop() {
            let values = Vec::from_iter(
                path.parts
                    .iter()
                    .map(|it| (it.line, it.is_spaced, it.variant)),
            );
            let flags = [
                path.is_spaced,
                path.has_break,
                path.is_glued,
                path.is_capturing,
            ];
            if !seen.insert((node, path.calls.clone(), values, flags, path.quiet)) {
                continue;
            }
            self.taken = seen.len();
            *allowance = allowance.saturating_sub(1);
            // Without its text it may still find where the next lines begin.
            let is_spent = seen.len() > MOST_STEPS
                || self.found.len() > MOST_READINGS
                || path.parts.len() > 16;
            is_whole &= !is_spent;
            match node {
                Some(node) if is_spent => _ = self.starts.insert((node, path.calls)),
                Some(node) => is_whole &= self.step(node, path),
                None => self.leave(path),
            }
        }
        is_whole
    }

    fn end_line(&mut self, path: &Path) {
        if path.parts.is_empty() {
            return;
        }
        let (story, parts) = (self.story, path.parts.clone());
        let id = recording_id(
            parts
                .iter()
                .map(|part| (story, &story.graph.lines[part.line], &*part.values)),
        );
        let shows_value = |part: &Part| {
            let (graph, base) = (&story.graph, story.base_locale());
            story
                .texts
                .marked(graph, &graph.lines[part.line], &part.values, base)
                .has_values()
        };
        let has_values = parts.iter().any(shows_value);
        self.found.insert(
            id.clone(),
            Reading {
                id,
                has_values,
                parts,
            },
        );
    }

    fn restart(&mut self, node: Option<NodeIx>, path: Path) {
        self.end_line(&path);
        match node {
            Some(node) => _ = self.starts.insert((node, path.calls)),
            None => self.leave(Path {
                calls: path.calls,
                ..Path::default()
            }),
        }
    }

    fn leave(&mut self, mut path: Path) {
        let Some((next, way)) = path.calls.pop() else {
            return self.end_line(&path);
        };
        match path.quiet {
            0 => path.has_break &= way != Way::Function,
            _ => path.quiet -= 1,
        }
        self.open.push((next, path));
    }

    /// False if it has too many variants.
    fn step(&mut self, node: NodeIx, mut path: Path) -> bool {
        let graph = &self.story.graph;
        let mut next = graph.nodes[node].next;
        match graph.nodes[node].kind {
            Kind::Say(..) | Kind::Space | Kind::Glue | Kind::Break | Kind::Tag(_)
                if path.is_capturing => {}
            Kind::Say(..) => return self.say(node, path),
            Kind::Space => path.is_spaced |= !path.has_break,
            Kind::Glue => (path.has_break, path.is_glued) = (false, true),
            Kind::Break => path.end_line(),
            Kind::Capture => path.is_capturing = true,
            Kind::Keep(_) => path.is_capturing = false,
            Kind::Tag(_) if !path.has_break => {}
            Kind::Arm(_) => next = graph.entry(node),
            Kind::Goto(label) => next = Some(label),
            Kind::Return | Kind::Give(_) => next = None,
            Kind::Go(go) => {
                let way = graph.goes[go].way;
                let target = graph
                    .leads_to(node)
                    .and_then(|_| graph.after_go(node, go).next());
                match way {
                    _ if target.is_none() => {
                        next = next.filter(|_| !matches!(way, Way::Divert | Way::Onward))
                    }
                    Way::Divert => {}
                    Way::Onward => _ = path.calls.pop(),
                    _ => {
                        path.calls
                            .drain(..path.calls.len().saturating_sub(MOST_CALLS));
                        path.calls.push((next, way));
                        path.quiet += usize::from(way == Way::Function);
                        self.starts.extend(
                            next.filter(|_| way != Way::Function)
                                .map(|it| (it, Vec::new())),
                        );
                    }
                }
                next = target.or(next);
            }
            Kind::Done
                if let Some(thread) = path.calls.iter().rposition(|it| it.1 == Way::Thread) =>
            {
                next = path.calls[thread].0;
                path.calls.truncate(thread);
            }
            Kind::Done | Kind::End | Kind::Jump(_) => (next, path.calls) = (None, Vec::new()),
            kind if kind.is_block() => {
                path.is_capturing &= !matches!(kind, Kind::Offer);
                for arm in graph.children(node) {
                    match graph.arm(arm).option {
                        Some(_) => {
                            let calls = path.calls.iter().filter(|it| it.1 != Way::Thread);
                            self.starts.insert((arm, calls.copied().collect()));
                        }
                        None => self.open.push((Some(arm), path.clone())),
                    }
                }
                let has_else = graph
                    .children(node)
                    .any(|arm| graph.arm(arm).when.is_none());
                if has_else && matches!(kind, Kind::Branch) {
                    return true;
                }
            }
            Kind::Tag(_) | Kind::Line(_) | Kind::Action(_) | Kind::Wait(_) | Kind::Call(_) => {
                self.restart(next, path);
                return true;
            }
            _ => {}
        }
        self.open.push((next, path));
        true
    }

    fn say(&mut self, node: NodeIx, path: Path) -> bool {
        let (story, graph) = (self.story, &self.story.graph);
        let Kind::Say(line, seams) = graph.nodes[node].kind else {
            return true;
        };
        // Each first fragment has a search, and an allowance, of its own.
        let starts_line = path.has_break || path.parts.is_empty() && self.taken > 1;
        if starts_line && seams.is_solid {
            self.restart(Some(node), path);
            return true;
        }
        let record = &graph.lines[line];
        let unknown = vec![Value::from("…"); record.args.of(&graph.args).len()];
        let all = story.texts.variants(record).every(&unknown, MOST_READINGS);
        let is_whole = all.is_some();
        for (variant, values) in all.unwrap_or_else(|| vec![unknown]).into_iter().enumerate() {
            let mut path = path.clone();
            if record.speaker.is_some()
                || story.texts.blank_length(graph, record, &values).is_none()
            {
                if starts_line {
                    self.restart(Some(node), path);
                    continue;
                }
                let is_spaced = path.is_spaced || seams.space_before;
                path.parts.push(Part {
                    is_spaced,
                    line,
                    variant,
                    values: values.into(),
                });
                (path.is_spaced, path.is_glued, path.quiet) = (seams.space_after, false, 0);
            }
            if seams.ends_line {
                path.end_line();
            }
            self.open.push((graph.nodes[node].next, path));
        }
        is_whole
    }
}

impl Path {
    fn end_line(&mut self) {
        self.has_break |= !self.is_glued && self.quiet == 0 && !self.parts.is_empty();
    }
}
