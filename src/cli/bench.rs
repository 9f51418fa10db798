//! `myrmex bench`, which measures how fast the simulation runs and how fast a replay seeks.

use std::time::Duration;

use clap::ValueEnum;
use serde::Serialize;

use super::args::{BenchArgs, Workload};
use super::match_args::MatchArgs;
use crate::basics::error::{Error, Result};
use crate::basics::format::{self, counted, grouped};
use crate::battle::Phase;
use crate::brains::{BrainSpec, Roster};
use crate::platform::{Instant, ThreadPool, output};
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::replay::Replay;
use crate::watch::tracking::Playback;

const SEED: u64 = 1;
const SEEKS: u32 = 200;
const HEADINGS: [&str; 12] = [
    "Workload",
    "Threads",
    "Ant-steps/s",
    "Ticks/s",
    "Seconds",
    "Set-up",
    "Hear",
    "Decide",
    "Act",
    "Fight",
    "Peak MB",
    "Checksum",
];

impl Workload {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn brain(self) -> &'static str {
        match self {
            Self::Lost => "random",
            _ => "classic",
        }
    }

    fn settings(self) -> &'static str {
        match self {
            Self::Default => "",
            Self::Crowd => "match.seconds=30 colony.workers=33328",
            Self::Million => "match.seconds=30 colony.workers=333328 map.width=2000 map.height=2000",
            Self::Commanders => "match.seconds=30 colony.commanders=10000",
            Self::Brawl => {
                "match.seconds=30 colony.workers=33328 map.spacing_min=0 map.spacing_max=0.006 map.mound_radius=0"
            }
            Self::Hour | Self::Lost => "match.seconds=3600",
        }
    }

    fn threads(self) -> &'static [usize] {
        match self {
            Self::Crowd => &[1, 2],
            Self::Million => &[2],
            _ => &[1],
        }
    }
}

#[derive(Serialize)]
struct Measurement {
    workload: Workload,
    threads: usize,
    ticks: u32,
    ant_steps: u64,
    /// The time in all, with the set-up and the checksum.
    seconds: f64,
    ant_steps_per_second: u64,
    /// The time outside the ticks, for the map, the ants and the checksum.
    setup_seconds: f64,
    /// The time to hear, decide, act and fight.
    phase_seconds: [f64; 4],
    peak_memory_bytes: Option<u64>,
    checksum: String,
}

pub fn bench(args: &BenchArgs, roster: &Roster) -> Result<()> {
    if args.seeks {
        return time_seeks(&Setup { seed: args.game.seed.unwrap_or(SEED), ..args.game.setup(roster)? });
    }
    let workloads = if args.workloads.is_empty() { Workload::value_variants() } else { &args.workloads };
    let mut measurements = Vec::new();
    for &workload in workloads {
        let mut setup = setup_of(workload, &args.game, roster)?;
        let thread_counts = match args.game.threads.threads {
            Some(threads) => &[usize::from(threads)],
            None => workload.threads(),
        };
        for &threads in thread_counts {
            output::tell(format_args!("Measuring {} on {}…", workload.name(), counted(threads as u64, "thread")));
            setup.threads = ThreadPool::new(threads)?;
            measurements.push(measure(workload, threads, &setup)?);
        }
    }
    if args.json { output::print_json(&measurements) } else { output::print(&table(&measurements)) }
}

fn setup_of(workload: Workload, args: &MatchArgs, roster: &Roster) -> Result<Setup> {
    let mut setup = args.unseated(roster)?;
    setup.seed = args.seed.unwrap_or(SEED);
    for assignment in workload.settings().split_whitespace() {
        setup.settings.assign(assignment)?;
    }
    // The user's own settings are applied again, so that they win over the workload's.
    for assignment in &args.set {
        setup.settings.assign(assignment)?;
    }
    if args.brain.is_empty() && args.preset.is_none() {
        setup.brains = vec![BrainSpec::parse(workload.brain(), roster)?];
    }
    args.check(&setup)?;
    Ok(setup)
}

/// Seeks to ticks all over the match, as the window's timeline does, each time from far away.
fn time_seeks(setup: &Setup) -> Result<()> {
    let mut session = Session::start(setup, true)?;
    while !session.game().is_over() {
        session.step();
    }
    let file = session.replay()?;
    let bytes = grouped(file.len() as u64);
    let length = session.game().tick();
    let mut playback = Playback::new(Replay::from_bytes(file)?, setup.threads.clone())?;
    let opening = milliseconds_to_seek(&mut playback, length);
    let mut times = Vec::new();
    for index in 0..SEEKS {
        times.push(milliseconds_to_seek(&mut playback, scattered_tick(index, length)));
    }
    times.sort_unstable();
    let median = times[times.len() / 2];
    let longest = times[times.len() - 1];
    output::print(&format!(
        "A replay of {bytes} bytes is read through in {opening} ms. Of {SEEKS} seeks, the median takes {median} ms and \
         the longest {longest} ms.\n"
    ))
}

/// The target of the seek with this `index`, in a match of `length` ticks.
fn scattered_tick(index: u32, length: u32) -> u32 {
    // The stride shares no factor with `SEEKS`, so each part of the match is visited once.
    const STRIDE: u32 = 77;
    let part = index * STRIDE % SEEKS;
    // A few ticks are added, so that the seeks don't all land on round numbers.
    part * length / SEEKS + index % 12
}

fn milliseconds_to_seek(playback: &mut Playback, tick: u32) -> u128 {
    let started = Instant::now();
    playback.seek(tick);
    while playback.work() {}
    started.elapsed().as_millis()
}

fn measure(workload: Workload, threads: usize, setup: &Setup) -> Result<Measurement> {
    if setup.brains.iter().any(|brain| brain.entry().is_none()) {
        return Err(Error::bad_input("`bench` measures the game, and takes no bots; time `myrmex run` instead"));
    }
    peak_memory::reset();
    let started = Instant::now();
    let mut game = setup.start(&*setup.map()?)?;
    let mut phases = [Duration::ZERO; 4];
    while !game.is_over() {
        for (phase, spent) in Phase::ALL.into_iter().zip(&mut phases) {
            let phase_started = Instant::now();
            game.play(phase);
            *spent += phase_started.elapsed();
        }
    }
    let outcome = game.result();
    let seconds = started.elapsed().as_secs_f64();
    Ok(Measurement {
        workload,
        threads,
        ticks: outcome.ticks,
        ant_steps: outcome.ant_steps,
        seconds,
        ant_steps_per_second: (outcome.ant_steps as f64 / seconds) as u64,
        setup_seconds: seconds - phases.iter().sum::<Duration>().as_secs_f64(),
        phase_seconds: phases.map(|spent| spent.as_secs_f64()),
        peak_memory_bytes: peak_memory::bytes(),
        checksum: outcome.checksum,
    })
}

fn table(measurements: &[Measurement]) -> String {
    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    rows.extend(measurements.iter().map(row));
    format::table(1, &rows)
}

fn row(measured: &Measurement) -> Vec<String> {
    let time = |seconds: f64| format!("{seconds:.3}");
    let ticks_per_second = f64::from(measured.ticks) / measured.seconds;
    let [hear, decide, act, fight] = measured.phase_seconds;
    let megabytes = match measured.peak_memory_bytes {
        Some(bytes) => grouped(bytes / 1_000_000),
        None => "?".to_owned(),
    };
    vec![
        measured.workload.name(),
        grouped(measured.threads as u64),
        grouped(measured.ant_steps_per_second),
        grouped(ticks_per_second as u64),
        time(measured.seconds),
        time(measured.setup_seconds),
        time(hear),
        time(decide),
        time(act),
        time(fight),
        megabytes,
        measured.checksum.clone(),
    ]
}

/// The most memory that the process has held, which is known only on Linux.
mod peak_memory {
    /// Linux resets the peak when this is written to `clear_refs`.
    const RESET_PEAK: &str = "5";

    pub fn reset() {
        // Where this fails, the peak is that of all workloads so far.
        let _ = std::fs::write("/proc/self/clear_refs", RESET_PEAK);
    }

    pub fn bytes() -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        let kibibytes: u64 = peak.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024)
    }
}
