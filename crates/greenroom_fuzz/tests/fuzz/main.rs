//! A short, seeded run of every fuzz target, and the files that long runs have found faults with.

mod ink;

use greenroom_fuzz::{TARGETS, mangled};

const FILES_A_TARGET: u64 = 200;

#[test]
fn every_seed_loads() {
    for target in TARGETS {
        assert!((target.run)((target.seed)().as_bytes()), "{}", target.name);
    }
}

#[test]
fn a_mangled_file_plays_or_is_refused_with_a_remedy() {
    for target in TARGETS {
        let loads = |&seed: &u64| {
            let file = mangled((target.seed)(), seed);
            let ran = std::panic::catch_unwind(|| (target.run)(file.as_bytes()));
            ran.unwrap_or_else(|_| panic!("the {} target fails on:\n{file}", target.name))
        };
        let loaded = (0..FILES_A_TARGET).filter(loads).count();
        assert!(loaded >= 5, "only {loaded} {} files loaded", target.name);
    }
}
