//! What each rig camera would show, for an editor.

use crate::cast::{Cast, Exchange};
use crate::sight::Sight;
use crate::solver::Solver;
use crate::{Cheats, Fault, RigSlot, Scenery, Set, Shot, Style, Wish};

/// One rig camera's picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The rig camera.
    pub camera: RigSlot,
    /// Its usual shot, or the shot it would ideally take if none is legal. There is none if it has
    /// nobody to look at.
    pub shot: Option<Shot>,
    /// Every rule that this shot breaks. The director would use it only if there are none.
    pub faults: Vec<Fault>,
    /// What was wrong at the ideal position, if the shot is legal because the camera moved.
    pub moved_by: Option<Fault>,
}

/// The three cameras' pictures, in the order of [`RigSlot::ALL`], of a talk in which the second
/// person on the set speaks to the first. They use no cheats.
pub fn preview(set: &Set, scenery: &dyn Scenery, style: &Style) -> [Preview; 3] {
    let empty = |camera, fault| Preview {
        camera,
        shot: None,
        faults: vec![fault],
        moved_by: None,
    };
    // A preview has no way to show a cheat.
    let set = &Set {
        cheats: Cheats::NONE,
        ..set.clone()
    };
    let mut cast = Cast::new(set);
    let ids: Vec<_> = cast.people().take(2).map(|body| body.id).collect();
    let exchange = match ids[..] {
        [first, second] => Exchange {
            speaker: second,
            addressee: Some(first),
        },
        [speaker] => Exchange {
            speaker,
            addressee: None,
        },
        _ => return RigSlot::ALL.map(|camera| empty(camera, Fault::NobodyToFilm)),
    };
    cast.turn_to(exchange);
    let sight = Sight::new(scenery);
    let mut solver = Solver::new(&cast, &sight, exchange, style.usable().tightness);
    solver.choose_side();
    let singles = ids
        .iter()
        .flat_map(|&id| [Wish::OverTheShoulder(id), Wish::Single(id)]);
    let requests: Vec<_> = singles
        .chain([Wish::Wide])
        .filter_map(|wish| solver.request(wish).ok())
        .collect();
    RigSlot::ALL.map(|camera| {
        let mut ours = requests.iter().filter(|request| request.camera == camera);
        let legal = ours.clone().find_map(|request| solver.solve(request).ok());
        let found = match (legal, ours.next_back()) {
            (Some(setup), _) => Ok((setup, Vec::new())),
            (None, Some(request)) => solver.audit(request).map(|(setup, mut faults)| {
                if faults.is_empty() {
                    faults.extend(solver.solve(request).err().map(|refusal| refusal.fault));
                }
                (setup, faults)
            }),
            (None, None) => Err(Fault::NobodyToFilm),
        };
        match found {
            Ok((setup, faults)) => Preview {
                camera,
                shot: Some(setup.shot(&cast)),
                faults,
                moved_by: setup.moved_by,
            },
            Err(fault) => empty(camera, fault),
        }
    })
}
