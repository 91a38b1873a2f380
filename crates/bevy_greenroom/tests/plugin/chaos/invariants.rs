//! The promises that are checked after every step.

use super::{
    effects::Ledger,
    moves::all,
    patches::first_name,
    scopes::Kind,
    set::{Own, OwnView},
};
use crate::support::*;
use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        resource::IsResource,
        system::SystemIdMarker,
    },
    post_process::dof::DepthOfField,
};

/// No more than this of a frame counts towards Greenroom's own time limits.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A stopped sound fades out within this.
const FADE: Duration = Duration::from_millis(300);
/// A scope has a hold for each actor and a few more, its tasks and its sounds.
const MOST_CHILDREN: usize = 16;

type Foreign = Or<(
    With<Own>,
    With<IsResource>,
    With<Observer>,
    With<SystemIdMarker>,
)>;
type Roots = (
    Without<ChildOf>,
    Without<Own>,
    Without<IsResource>,
    Without<Observer>,
    Without<SystemIdMarker>,
);

/// The conversations, sequences and barks that have been announced, and have not yet ended.
#[derive(Resource, Default)]
struct Announced(EntityHashSet);

/// The time since there was last a sound's entity.
#[derive(Resource, Default)]
struct Soundless(Option<Duration>);

pub fn plugin(app: &mut App) {
    fn pair<Begun: Event, Ended: Event>(
        app: &mut App,
        begun: fn(&Begun) -> Entity,
        ended: fn(&Ended) -> Entity,
    ) {
        app.add_observer(move |on: On<Begun>, mut all: ResMut<Announced>| {
            assert!(all.0.insert(begun(on.event())), "it began twice");
        })
        .add_observer(move |on: On<Ended>, mut all: ResMut<Announced>| {
            all.0.remove(&ended(on.event()));
        });
    }
    pair(
        app,
        |on: &ConversationStarted| on.conversation,
        |on: &ConversationEnded| on.conversation,
    );
    pair(
        app,
        |on: &SequenceStarted| on.entity,
        |on: &SequenceEnded| on.entity,
    );
    pair(app, |on: &BarkStarted| on.bark, |on: &BarkEnded| on.bark);
    let markers = markers_follow_holds.after(GreenroomSystems::Holds);
    app.init_resource::<Announced>()
        .init_resource::<Soundless>()
        .add_observer(|_: On<SoundEnded>, mut since: ResMut<Soundless>| since.0 = None)
        .add_systems(PreUpdate, markers.before(ScheduleSystems::Advance));
}

fn markers_follow_holds(
    held: Res<Held>,
    holds: Query<&Hold>,
    actors: Query<(Entity, Has<ActorHeld>), With<Actor>>,
) {
    let is_held = |wanted| holds.iter().any(|&hold| hold == wanted);
    let derived = [held.input, held.cursor, held.camera, held.hud];
    assert_eq!(
        derived,
        [Hold::Input, Hold::Cursor, Hold::Camera, Hold::Hud].map(is_held)
    );
    for (actor, is_marked) in &actors {
        assert_eq!(
            is_marked,
            is_held(Hold::Actor(actor)),
            "`ActorHeld` on {actor}"
        );
    }
}

pub struct Watch {
    roots: QueryState<Entity, Roots>,
    holds: QueryState<(&'static Hold, Option<&'static ChildOf>)>,
    sounds: QueryState<Entity, With<StorySound>>,
    bodies: QueryState<(Entity, &'static Visibility, Option<&'static InSequence>), With<Actor>>,
    cameras: QueryState<(
        &'static GlobalTransform,
        &'static Projection,
        Has<DepthOfField>,
    )>,
    /// What a game has from its first frame: the window, the bindings and so on.
    fixtures: EntityHashSet,
    alive: EntityHashMap<(Kind, Duration)>,
}

impl Watch {
    pub fn new(world: &mut World) -> Self {
        let mut fixtures = all::<Roots>(world);
        fixtures.retain(|&root| Kind::of(world.entity(root)).is_none());
        Self {
            roots: world.query_filtered(),
            holds: world.query(),
            sounds: world.query_filtered(),
            bodies: world.query_filtered(),
            cameras: world.query(),
            fixtures: fixtures.into_iter().collect(),
            alive: default(),
        }
    }

    /// What holds even between a request and the frame that acts on it.
    pub fn check(&mut self, world: &mut World) {
        self.check_entities(world);
        self.check_holds(world);
        world.resource::<Ledger>().check(world.resource());
    }

    pub fn check_frame(&mut self, world: &mut World, length: Duration) {
        for (_, age) in self.alive.values_mut() {
            *age += length.min(LONGEST_FRAME);
        }
        self.check(world);
        self.check_sound(world, length);
        self.check_camera(world);
        self.check_bodies(world);
        let under_way = Vec::from_iter(
            self.alive
                .keys()
                .filter_map(|&it| world.get::<Name>(it).cloned()),
        );
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.keep_only(|name| under_way.iter().any(|it| first_name(it).ends_with(name)));
    }

    fn check_entities(&mut self, world: &World) {
        let before = std::mem::take(&mut self.alive);
        for root in self
            .roots
            .iter(world)
            .filter(|root| !self.fixtures.contains(root))
        {
            let entity = world.entity(root);
            let name = entity.get::<Name>();
            let kind = Kind::of(entity).unwrap_or_else(|| panic!("{name:?} has leaked"));
            let age = before.get(&root).map_or(Duration::ZERO, |known| known.1);
            let is_overdue = kind.longest_life().is_some_and(|longest| age > longest);
            assert!(!is_overdue, "{name:?} has outlived its time");
            let has_twin = kind.is_alone() && self.alive.values().any(|other| other.0 == kind);
            assert!(!has_twin, "there are two of {name:?}");
            let children = entity.get::<Children>().map_or(0, |it| it.len());
            assert!(
                children <= MOST_CHILDREN,
                "{name:?} has {children} children"
            );
            self.alive.insert(root, (kind, age));
        }
    }

    fn kind(&self, entity: Entity) -> Option<Kind> {
        self.alive.get(&entity).map(|known| known.0)
    }

    fn check_holds(&mut self, world: &World) {
        for (&hold, scope) in self.holds.iter(world) {
            let scope = scope.and_then(|scope| self.alive.get(&scope.parent()));
            let is_lawful = scope.is_some_and(|scope| scope.0.may_hold(hold));
            assert!(is_lawful, "{hold:?} has no living scope: {scope:?}");
        }
    }

    fn check_sound(&mut self, world: &mut World, length: Duration) {
        let is_soundless = self.sounds.iter(world).next().is_none();
        let since = &mut world.resource_mut::<Soundless>().into_inner().0;
        *since = is_soundless.then(|| since.map_or(Duration::ZERO, |since| since + length));
        let has_faded = since.is_some_and(|since| since > FADE);
        let mixed = &mut world.resource_mut::<CapturedSound>().into_inner().frames;
        if has_faded {
            let is_silent = mixed.iter().rev().take(64).all(|&it| it == [0.0; 2]);
            assert!(is_silent, "a sound plays on without an entity");
        }
        mixed.clear();
    }

    fn check_camera(&mut self, world: &World) {
        let is_held = self
            .holds
            .iter(world)
            .any(|(hold, _)| *hold == Hold::Camera);
        let own = world.resource::<OwnView>();
        for (pose, lens, is_blurred) in self.cameras.iter(world) {
            assert!(pose.affine().is_finite() && lens.get_clip_from_view().is_finite());
            let is_own = *pose == own.pose.into()
                && matches!(lens, Projection::Perspective(lens) if lens.fov == own.fov)
                && !is_blurred;
            assert!(
                is_held || is_own,
                "nobody holds the camera, and it is not the game's: {pose:?}, {lens:?}, {own:?}"
            );
        }
    }

    fn check_bodies(&mut self, world: &World) {
        let bodies = Vec::from_iter(self.bodies.iter(world));
        let is_filmed = |&scope: &Entity| world.get::<OnStage>(scope).is_some();
        for (actor, visibility, borrowed) in bodies {
            let is_doubled = world.get::<StoodInBy>(actor).is_some();
            assert_eq!(
                visibility == Visibility::Hidden,
                is_doubled,
                "is {actor} hidden?"
            );
            assert!(
                !is_doubled || self.alive.keys().any(is_filmed),
                "a double has leaked"
            );
            let borrower = borrowed.map(|it| self.kind(it.sequence()));
            assert!(
                borrower.is_none_or(|it| it == Some(Kind::Sequence)),
                "{actor} is still borrowed"
            );
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.alive.values().all(|(kind, _)| kind.may_rest())
    }

    pub fn alive(&self) -> String {
        format!("{:?}", self.alive)
    }

    /// With nothing going on, every entity is the game's, a stage's rig, or one that may rest.
    pub fn check_at_rest(&mut self, world: &mut World) {
        assert_eq!(*world.resource::<Held>(), Held::default());
        assert_eq!(
            world.resource::<Announced>().0.len(),
            0,
            "an end was never announced"
        );
        assert_eq!(all::<With<StorySound>>(world), []);
        let picture = world.resource::<SequencePicture>();
        assert!(
            !picture.busy && picture.fade + picture.letterbox == 0.0 && picture.caption.is_none()
        );
        type Marked = Or<(
            With<InputHeld>,
            With<CameraHeld>,
            With<StageLive>,
            With<Suspended>,
        )>;
        assert_eq!(all::<Marked>(world), []);
        for root in all::<(Foreign, With<Children>)>(world) {
            // A stage has two marks and three cameras, and a person has a model.
            let parts = if world.get::<Stage>(root).is_some() {
                5
            } else {
                1
            };
            assert_eq!(world.get::<Children>(root).unwrap().len(), parts);
        }
    }
}
