//! `myrmex bench`

use crate::platform::Instant;
use std::time::Duration;

use serde::Serialize;

use super::args::{BenchArgs, Workload};
use crate::basics::error::{Error, Result};
use crate::basics::format::{self, grouped};
use crate::battle::Phase;
use crate::brains::{BrainSpec, Roster};
use crate::platform::ThreadPool;
use crate::platform::output;
use crate::play::session::Session;
use crate::play::setup::Setup;
use crate::replay::Replay;
use crate::watch::Playback;

const SEED: u64 = 1;

impl Workload {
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
    /// With the set-up and the checksum.
    seconds: f64,
    ant_steps_per_second: u64,
    /// The map, the ants and the checksum.
    setup_seconds: f64,
    /// Hear, decide, act and fight.
    phase_seconds: [f64; 4],
    peak_memory_bytes: Option<u64>,
    checksum: String,
}

pub fn bench(args: &BenchArgs, roster: &Roster) -> Result<()> {
    if args.seeks {
        return time_seeks(&Setup { seed: args.game.seed.unwrap_or(SEED), ..args.game.setup(roster)? });
    }
    let all = <Workload as clap::ValueEnum>::value_variants();
    let mut measurements = Vec::new();
    for &workload in if args.workloads.is_empty() { all } else { &args.workloads } {
        let mut setup = args.game.unseated(roster)?;
        setup.seed = args.game.seed.unwrap_or(SEED);
        for assignment in workload.settings().split_whitespace().chain(args.game.set.iter().map(String::as_str)) {
            setup.settings.assign(assignment)?;
        }
        if args.game.brain.is_empty() && args.game.preset.is_none() {
            setup.brains =
                vec![BrainSpec::parse(if matches!(workload, Workload::Lost) { "random" } else { "classic" }, roster)?];
        }
        args.game.check(&setup)?;
        for threads in args.game.threads.threads.map_or(workload.threads().to_vec(), |threads| vec![threads.into()]) {
            output::tell(format_args!(
                "Measuring {} on {}…",
                name(workload),
                format::counted(threads as u64, "thread")
            ));
            setup.threads = ThreadPool::new(threads)?;
            measurements.push(measure(workload, threads, &setup)?);
        }
    }
    if args.json { output::print_json(&measurements) } else { output::print(&table(&measurements)) }
}

/// Seeks to ticks all over the match, as the window's timeline does, each time from far away.
fn time_seeks(setup: &Setup) -> Result<()> {
    const SEEKS: u32 = 200;
    let mut session = Session::start(setup, true)?;
    while !session.game().is_over() {
        session.step();
    }
    let (file, length) = (session.replay()?, session.game().tick());
    let bytes = file.len() as u64;
    let mut playback = Playback::new(Replay::from_bytes(file)?, setup.threads.clone())?;
    let mut seek = |tick| {
        let started = Instant::now();
        playback.seek(tick);
        while playback.work() {}
        started.elapsed().as_millis()
    };
    let opening = seek(length);
    let mut times: Vec<_> = (0..SEEKS).map(|index| seek(index * 77 % SEEKS * length / SEEKS + index % 12)).collect();
    times.sort_unstable();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    output::print(&format!(
        "A replay of {} bytes is read through in {opening} ms. Of {SEEKS} seeks, the median takes {median} ms and the longest {longest} ms.\n",
        grouped(bytes)
    ))
}

fn name(workload: Workload) -> String {
    format!("{workload:?}").to_lowercase()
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
            let started = Instant::now();
            game.play(phase);
            *spent += started.elapsed();
        }
    }
    let (outcome, seconds) = (game.result(), started.elapsed().as_secs_f64());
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
    let headings = [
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
    let rows = measurements.iter().map(|measured| {
        let rates = [
            measured.threads as u64,
            measured.ant_steps_per_second,
            (f64::from(measured.ticks) / measured.seconds) as u64,
        ];
        let times = [measured.seconds, measured.setup_seconds].into_iter().chain(measured.phase_seconds);
        let memory = measured.peak_memory_bytes.map_or("?".to_owned(), |bytes| grouped(bytes / 1_000_000));
        let numbers = rates.into_iter().map(grouped).chain(times.map(|seconds| format!("{seconds:.3}")));
        [name(measured.workload)].into_iter().chain(numbers).chain([memory, measured.checksum.clone()]).collect()
    });
    format::table(1, &[headings.map(String::from).to_vec()].into_iter().chain(rows).collect::<Vec<_>>())
}

/// Known only on Linux.
mod peak_memory {
    pub fn reset() {
        // Where this fails, the peak is that of all workloads so far.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
    }

    pub fn bytes() -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    }
}
