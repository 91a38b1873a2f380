//! Programs written for Greenroom 0.1.
//!
//! This folder is frozen. If it fails to compile or to pass, mend the library.
#![cfg_attr(rustfmt, rustfmt_skip)]
#![allow(warnings, clippy::all)]

macro_rules! implements {
    ($type:ty: $($bounds:tt)*) => {
        const _: () = {
            const fn pin<T: $($bounds)* + ?Sized>() {}
            pin::<$type>()
        };
    };
}

/// Every public field, signature and trait, since cargo-semver-checks does not compare types.
mod api {
    mod bevy_greenroom;
    mod bevy_greenroom_editor;
    mod greenroom_framing;
    mod greenroom_import;
    mod greenroom_schedule;
    mod greenroom_sequence;
    mod greenroom_story;
}
mod game;
mod prelude;
mod without_bevy;
