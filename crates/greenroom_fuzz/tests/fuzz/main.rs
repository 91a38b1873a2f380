//! A short, seeded run of every fuzz target, and the files that long runs have found faults with.

mod ink;
mod packs;

use greenroom_fuzz::{TARGETS, damaged};

const FILES_A_TARGET: u64 = 200;

#[test]
fn every_seed_loads() {
    for target in TARGETS {
        assert!((target.run)((target.seed)()), "{}", target.name);
    }
}

#[test]
fn a_mangled_file_plays_or_is_refused_with_a_remedy() {
    for target in TARGETS {
        let loads = |&seed: &u64| {
            let file = damaged((target.seed)(), seed);
            let ran = std::panic::catch_unwind(|| (target.run)(&file));
            let file = String::from_utf8_lossy(&file);
            ran.unwrap_or_else(|_| {
                panic!(
                    "the {} target fails with seed {seed} on:\n{file}",
                    target.name
                )
            })
        };
        let loaded = (0..FILES_A_TARGET).filter(loads).count();
        assert!(loaded >= 5, "only {loaded} {} files loaded", target.name);
    }
}
