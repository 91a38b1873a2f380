//! Opens a pack, a bounded step at a time.
//!
//! The checksum catches accidents, and nothing else trusts it: every record is checked against
//! those before it, and `finishing` checks what can only be known at the end.

mod code;
mod finishing;
mod flow;

use std::{borrow::Borrow, fmt, hash::Hash};

use serde::Deserialize;

use super::{
    Declared, Extras, Flaw,
    container::{Container, HEADER},
    ensure,
    records::{Head, Place, Record, Strings},
};
use crate::{
    Diagnostic, Story,
    arena::{FactIx, Ix, LineIx, Map, NodeIx, OpIx, Set, Table},
    code::check::Progress,
    keys::Names,
    limits,
    source::{FileId, Span},
    text::Texts,
};
use code::Wanted;

/// Reads a pack into a story.
pub struct Reader {
    container: Container,
    stage: Stage,
    draft: Draft,
}

enum Stage {
    Checksum,
    Records,
    Finishing(finishing::Tasks),
}

/// The story so far.
struct Draft {
    story: Story,
    extras: Extras,
    declared: Declared,
    files: Vec<String>,
    /// The most bytes that one of the head's sizes may claim. It is taken when that is read.
    room: Option<usize>,
    last_line: u32,
    /// The last place, which the expressions that follow it share.
    here: Span,
    last_id: u32,
    text_end: u32,
    /// The arms and blocks whose descendants are still to come.
    open: Vec<NodeIx>,
    /// The operands of the expression that is being read.
    operands: Vec<OpIx>,
    /// The facts for which the game's own declarations stand.
    replaced: Set<FactIx>,
    derived: Vec<Progress>,
    /// How many more items the facts may start with. A few bytes can ask for thousands.
    items_left: usize,
    // What is left for the end.
    expressions: Vec<(OpIx, Wanted)>,
    starts: Map<FactIx, OpIx>,
    leaps: Vec<NodeIx>,
    checks: Vec<LineIx>,
}

impl Reader {
    /// Reads no more than the header.
    pub fn new(bytes: Vec<u8>, declared: Declared) -> Result<Self, Diagnostic> {
        let container = Container::open(bytes)?;
        let draft = Draft {
            story: Story::default(),
            extras: Extras::default(),
            declared,
            files: Vec::new(),
            room: Some(container.len().saturating_mul(4)),
            last_line: 0,
            here: Span::default(),
            last_id: 0,
            text_end: HEADER as u32,
            open: Vec::new(),
            operands: Vec::new(),
            replaced: Set::default(),
            derived: Vec::new(),
            items_left: container.len() + 100 * limits::ITEMS,
            expressions: Vec::new(),
            starts: Map::default(),
            leaps: Vec::new(),
            checks: Vec::new(),
        };
        Ok(Self {
            container,
            stage: Stage::Checksum,
            draft,
        })
    }

    /// Does a little more, and says whether any is left. Drop the reader after an error.
    pub fn step(&mut self) -> Result<bool, Diagnostic> {
        let draft = &mut self.draft;
        match &mut self.stage {
            Stage::Checksum => {
                if self.container.check_more()? {
                    self.stage = Stage::Records;
                }
            }
            Stage::Records => {
                if let Some(text) = self.container.take_block(|block| draft.block(block))? {
                    draft.story.texts.catalogs[0].fill(text, draft.text_end)?;
                    self.stage = Stage::Finishing(draft.tasks());
                }
            }
            Stage::Finishing(tasks) => match tasks.pop_front() {
                Some(task) => draft.finish(task)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// Does all that is left. `beside` gives the path of a file that the pack names.
    pub fn finish(
        mut self,
        beside: impl Fn(&str) -> String,
    ) -> Result<(Story, Extras), Diagnostic> {
        while self.step()? {}
        let (mut story, mut extras) = (self.draft.story, self.draft.extras);
        for path in &self.draft.files {
            story.sources.add_packed(&beside(path));
        }
        for (path, _) in extras.schedules.iter_mut().chain(&mut extras.sequences) {
            *path = beside(path);
        }
        Ok((story, extras))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

type Source<'a> = postcard::Deserializer<'a, postcard::de_flavors::Slice<'a>>;

const UNREADABLE: Flaw = Flaw("a record cannot be read");
const REPEATED: &str = "a name is in it twice";

/// The index of one of `count` things.
pub(crate) fn index<I: Ix>(number: u32, count: usize) -> Result<I, Flaw> {
    ensure(
        (number as usize) < count,
        "it refers to something that is not in it",
    )?;
    Ok(I::new(number as usize))
}

fn add<I, K, T>(table: &mut Table<I, K, T>, name: &str, item: T) -> Result<(), Flaw>
where
    K: Hash + Eq + Borrow<str> + for<'a> From<&'a str>,
{
    ensure(table.items.insert(name.into(), item).is_none(), REPEATED)
}

impl Draft {
    fn block(&mut self, mut block: &[u8]) -> Result<(), Flaw> {
        while !block.is_empty() {
            let mut source = Source::from_bytes(block);
            let record = Record::deserialize(&mut source).or(Err(UNREADABLE))?;
            match (record, self.room.take()) {
                (Record::Head(head), Some(room)) => self.head(*head, room)?,
                (_, Some(_)) => return Err(Flaw("it has no head")),
                (record, None) => self.record(record, &mut source)?,
            }
            block = source.finalize().or(Err(UNREADABLE))?;
        }
        Ok(())
    }

    fn head(&mut self, head: Head, room: usize) -> Result<(), Flaw> {
        fn reserve<T>(list: &mut Vec<T>, count: usize, room: usize) {
            list.reserve_exact(count.min(room / size_of::<T>()));
        }
        let lists = head.fallbacks.values().map(Vec::len);
        let most = lists
            .chain([head.locales.len(), head.fallbacks.len()])
            .max();
        ensure(most <= Some(limits::LOCALES), "it has too many locales")?;
        let mut texts = Texts::new(
            head.locales
                .first()
                .ok_or(Flaw("it has no locale"))?
                .clone(),
        );
        for (place, locale) in head.locales.iter().enumerate() {
            ensure(texts.open(locale) == place, REPEATED)?;
        }
        texts.fallbacks = head.fallbacks;

        let (story, sizes) = (&mut self.story, head.sizes);
        reserve(&mut story.graph.nodes.items, sizes.nodes, room);
        reserve(&mut story.graph.arms.items, sizes.arms, room);
        reserve(&mut story.graph.lines.items, sizes.lines, room);
        reserve(&mut story.code.ops.items, sizes.ops, room);
        let ids = sizes.ids.min(room / 24);
        story.graph.keys.reserve(ids);
        texts.catalogs[0].reserve(ids, 0);
        let clips = story.clips.insert(Names::default());
        clips.reserve(sizes.clips.min(room / 24));
        (story.texts, story.renames) = (texts, head.renames);
        self.extras.settings = head.settings;
        Ok(())
    }

    fn record(&mut self, record: Record, rest: &mut Source) -> Result<(), Flaw> {
        let Story {
            graph,
            code,
            texts,
            rules,
            ..
        } = &mut self.story;
        match record {
            Record::Nodes(count) => self.nodes(count, rest)?,
            Record::Head(_) => return Err(Flaw("it has two heads")),
            Record::File(path) => self.files.push(path.into()),
            Record::Schedule(path, text) => self.extras.schedules.push((path.into(), text.into())),
            Record::Sequence(path, text) => self.extras.sequences.push((path.into(), text.into())),
            Record::Clips(paths) => self.clips(&paths)?,
            Record::Ids(ids) => ids.each(|id| {
                let next = graph.keys.names.len();
                ensure(graph.keys.mention(id).get() == next, REPEATED)
            })?,
            Record::Talk(name) => add(&mut graph.talks, name, Vec::new())?,
            Record::Speaker(name) => add(&mut graph.speakers, name, ())?,
            Record::Local(name) => add(&mut code.locals, name, ())?,
            Record::Function(name, signature) => self.function(name, signature)?,
            Record::Fact(name, fact, place) => self.fact(name, fact, place)?,
            Record::Inferred(fact) => {
                _ = code.inferred.insert(index(fact, code.facts.items.len())?)
            }
            Record::Derived(fact, definition) => self.derived(fact, definition)?,
            Record::Start(fact, start) => {
                let (fact, start) = (self.stored(fact)?, self.expr(start, Wanted::Any)?);
                self.starts.insert(fact, start);
            }
            Record::Enum(name, cases) => {
                let cases = cases.into_iter().map(|(case, it)| (case.into(), it.into()));
                code.enums.insert(name.into(), cases.collect());
            }
            Record::List(name, items) => code.declare_list(name, &items),
            Record::Entries(entries) => texts.catalogs[0].append(&entries, &mut self.text_end),
            Record::Deflated(locale, number, bytes) => {
                let catalog = texts.catalogs.get_mut(locale as usize);
                let catalog = catalog.ok_or(Flaw("a page is in no locale"))?;
                catalog.deflated.insert(number as usize, bytes.into());
            }
            Record::Bark(bark) => rules.unpack(*bark, graph)?,
        }
        Ok(())
    }

    fn clips(&mut self, paths: &Strings) -> Result<(), Flaw> {
        let clips = self.story.clips.get_or_insert_default();
        paths.each(|path| {
            let next = clips.len();
            ensure(clips.insert(path).get() == next, REPEATED)
        })
    }

    /// In a packed story, a span's offset is its line.
    fn span(&mut self, Place(file, lines): Place) -> Span {
        self.last_line = self.last_line.wrapping_add_signed(lines);
        let line = self.last_line as usize;
        self.here = match file {
            0 => Span::default(),
            _ => FileId(file).span(line..line),
        };
        self.here
    }
}
