//! The system packages that Bevy needs on Linux.

use crate::shell::{Failure, run};
use std::process::Command;

/// What the packages are wanted for.
#[derive(Clone, Copy)]
pub enum Need {
    Build,
    Window,
    VirtualDisplay,
    /// What Bevy's default features need beyond ours.
    Wayland,
    Browser,
    Node,
}

struct Manager {
    program: &'static str,
    /// A command that succeeds, printing `when_installed`, if the package after it is installed.
    query: &'static [&'static str],
    when_installed: &'static str,
    refresh: Option<&'static [&'static str]>,
    install: &'static [&'static str],
    /// The packages for each [`Need`].
    packages: [&'static str; 6],
}

const MANAGERS: [Manager; 3] = [
    Manager {
        program: "apt-get",
        query: &["dpkg-query", "--show", "--showformat=${Status}"],
        when_installed: "ok installed",
        refresh: Some(&["update"]),
        install: &["install", "--yes", "--no-install-recommends"],
        packages: [
            "pkg-config libasound2-dev libudev-dev",
            "mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1",
            "xvfb xauth",
            "libwayland-dev libxkbcommon-dev",
            "chromium libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri",
            "nodejs npm",
        ],
    },
    Manager {
        program: "dnf",
        query: &["rpm", "--query"],
        when_installed: "",
        refresh: None,
        install: &["install", "--assumeyes"],
        packages: [
            "pkgconf-pkg-config alsa-lib-devel systemd-devel",
            "mesa-vulkan-drivers vulkan-loader libxkbcommon-x11 libXcursor libXi libX11-xcb",
            "xorg-x11-server-Xvfb xorg-x11-xauth",
            "wayland-devel libxkbcommon-devel",
            "chromium mesa-libEGL libglvnd-gles mesa-dri-drivers",
            "nodejs npm",
        ],
    },
    Manager {
        program: "pacman",
        query: &["pacman", "--query"],
        when_installed: "",
        refresh: None,
        install: &["--sync", "--needed", "--noconfirm"],
        packages: [
            "pkgconf alsa-lib systemd-libs",
            "vulkan-icd-loader libxkbcommon-x11 libxcursor libxi",
            "xorg-server-xvfb xorg-xauth vulkan-swrast",
            "wayland libxkbcommon",
            "chromium mesa",
            "nodejs npm",
        ],
    },
];

/// What a command prints, if it succeeds.
fn output(words: &[&str]) -> Option<String> {
    let output = Command::new(words[0]).args(&words[1..]).output().ok()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(printed)
}

/// Installs whatever is missing, saying what it runs.
pub fn install(needs: &[Need]) -> Result<(), Failure> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let is_here = |manager: &&Manager| output(&[manager.program, "--version"]).is_some();
    let wanted = |manager: &Manager| {
        let lists = needs.iter().map(|&need| manager.packages[need as usize]);
        Vec::from_iter(lists.flat_map(str::split_whitespace))
    };
    let Some(manager) = MANAGERS.iter().find(is_here) else {
        let names = wanted(&MANAGERS[0]).join(" ");
        eprintln!("no known package manager; if this fails, install your system's own: {names}");
        return Ok(());
    };
    let mut missing = wanted(manager);
    missing.retain(|&package| {
        let status = output(&[manager.query, &[package]].concat());
        !status.is_some_and(|status| status.contains(manager.when_installed))
    });
    if missing.is_empty() {
        return Ok(());
    }

    eprintln!("missing system packages: {}", missing.join(" "));
    let as_root = || {
        let is_root = output(&["id", "-u"]).is_some_and(|id| id.trim() == "0");
        let mut command = Command::new(if is_root { manager.program } else { "sudo" });
        command.args((!is_root).then_some(manager.program));
        command.env("DEBIAN_FRONTEND", "noninteractive");
        command
    };
    // One unreachable source fails a refresh, yet the install may still work.
    if let Some(Err(Failure(why))) = manager.refresh.map(|refresh| run(as_root().args(refresh))) {
        eprintln!("{why}");
    }
    run(as_root().args(manager.install).args(missing))
}
