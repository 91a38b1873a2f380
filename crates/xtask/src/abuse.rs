//! The long runs of the chaos test, the fuzzers and the Ink oracle, and the benchmarks that need the engine.

use crate::{
    packages::{self, Need},
    shell::{self, Failure, cargo, run},
};
use std::{env, fs, process::Command};

/// What libFuzzer needs of the compiler. They are the flags that cargo-fuzz gives it.
const INSTRUMENTED: &str = "--cfg fuzzing -Cdebug-assertions -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

fn number(word: Option<&String>, what: &str, usual: u64) -> Result<u64, Failure> {
    word.map_or(Ok(usual), |word| {
        let parsed = word.replace([',', '_'], "").parse();
        parsed.map_err(|_| Failure(format!("{what} is a whole number, not `{word}`")))
    })
}

pub fn chaos(arguments: &[String]) -> Result<(), Failure> {
    let steps = number(arguments.first(), "STEPS", 1_000_000)?;
    let seed = number(arguments.get(1), "SEED", 1)?;
    packages::install(&[Need::Build])?;
    run(optimised_test()
        .args(["--test", "plugin", "--"])
        .args(["--exact", "chaos::no_abuse_breaks_a_promise", "--nocapture"])
        .env("GREENROOM_CHAOS_STEPS", steps.to_string())
        .env("GREENROOM_CHAOS_SEED", seed.to_string()))
}

/// It needs Node.js, and installs inkjs beside the build.
pub fn ink(arguments: &[String]) -> Result<(), Failure> {
    const GAMES: [&str; 3] = [
        "the-intercept/TheIntercept.ink",
        "cold-case/cold-case.ink",
        "ld41-emoji/LD41 Emoji.ink",
    ];
    let stories = number(arguments.first(), "STORIES", 500)?;
    let folder = shell::target()?.join("inkjs");
    fs::create_dir_all(&folder)?;
    run(Command::new("npm")
        .args(["install", "inkjs@2.4.0", "--prefix"])
        .arg(&folder))?;
    let corpus = env::var_os("GREENROOM_CORPUS")
        .map(std::path::absolute)
        .transpose()?;
    run(cargo()
        .args(["run", "--package=greenroom_fuzz", "--bin=ink_oracle", "--"])
        .arg(folder)
        .arg(stories.to_string())
        .args(
            corpus
                .iter()
                .flat_map(|it| GAMES.map(|game| it.join("ink/games").join(game))),
        ))
}

pub fn bench_in_engine(name: &str) -> Result<(), Failure> {
    packages::install(&[Need::Build])?;
    run(optimised_test().args(["--bench", name]))
}

/// A release build of no more than filming needs, with threads to build the trees on.
pub fn bench_sight(arguments: &[String]) -> Result<(), Failure> {
    run(cargo()
        .args(["bench", "--package=bevy_greenroom", "--bench=sight"])
        .args([
            "--no-default-features",
            "--config=crates/xtask/headless.toml",
        ])
        .args(["--features=stage,yarn,bevy/multi_threaded", "--"])
        .args(arguments))
}

/// `cargo test` with the plugin's crates optimised as the engine is, whose build it still shares.
fn optimised_test() -> Command {
    let mut cargo = cargo();
    cargo.args([
        "test",
        "--workspace",
        "--config=crates/xtask/optimised.toml",
    ]);
    cargo
}

pub fn fuzz(arguments: &[String]) -> Result<(), Failure> {
    let seconds = number(arguments.first(), "SECONDS", 60)?;
    let own = env::current_exe()?;
    let folder = own.ancestors().nth(2).unwrap_or(&own).join("fuzz");
    // Naming the host as the target keeps the flags away from build scripts and macros.
    let host = shell::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let host = host.trim();
    run(cargo()
        .args(["build", "--package=greenroom_fuzz", "--features=libfuzzer"])
        // The package's other program cannot link with libFuzzer's instrumentation.
        .arg("--bin=greenroom_fuzz")
        .args(["--target", host, "--profile=fuzz", "--target-dir"])
        .arg(&folder)
        .env("RUSTFLAGS", INSTRUMENTED))?;

    let fuzzer = || Command::new(folder.join(host).join("fuzz/greenroom_fuzz"));
    let known = shell::output(fuzzer().env("GREENROOM_FUZZ", ""))?;
    let known = Vec::from_iter(known.lines().map(String::from));
    let targets = arguments.get(1..).filter(|named| !named.is_empty());
    for target in targets.unwrap_or(&known) {
        if !known.contains(target) {
            let known = known.join(", ");
            return Err(Failure(format!(
                "no target is named `{target}`; try {known}"
            )));
        }
        let corpus = folder.join("corpus").join(target);
        fs::create_dir_all(&corpus)?;
        run(fuzzer()
            .arg(corpus)
            .arg(format!("-max_total_time={seconds}"))
            .arg(format!("-artifact_prefix={}/{target}-", folder.display()))
            .args(["-timeout=20", "-verbosity=0", "-print_final_stats=1"])
            .env("GREENROOM_FUZZ", target))?;
    }
    Ok(())
}
