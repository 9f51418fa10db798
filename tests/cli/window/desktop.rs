//! The real window, on an X server of its own. Nothing here is timed: it waits for what it needs.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Sandbox, list, number};

/// Only so that a broken window fails its test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(300);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(Some(_))) {
            return;
        }
        // Unlike a kill, this lets the X server remove its socket.
        let _ = nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.0.id() as i32), nix::sys::signal::SIGTERM);
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    _server: Process,
}

impl Desktop {
    pub fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 2200x1300x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), _server: server }
    }

    fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        assert!(output.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

pub struct Window {
    game: Process,
    desktop: Desktop,
    sandbox: Sandbox,
    id: String,
}

/// What one frame painted.
pub struct Frame(pub Value);

impl Window {
    pub fn open(arguments: &str, scale_factor: &str) -> Self {
        Self::open_with(arguments, &[("WINIT_X11_SCALE_FACTOR", scale_factor)])
    }

    pub fn open_with(arguments: &str, variables: &[(&str, &str)]) -> Self {
        let (desktop, sandbox) = (Desktop::start(), Sandbox::new());
        let mut command = sandbox.command(arguments);
        command.env("DISPLAY", &desktop.display).envs(variables.iter().copied());
        command.env("XDG_CONFIG_HOME", sandbox.path("config"));
        let game = Process(command.env("MYRMEX_PROBE", sandbox.path("probe.json")).spawn().unwrap());
        let mut window = Self { game, desktop, sandbox, id: String::new() };
        window.wait_for("the first frames", |frame| frame.number() > 5);
        window.id = window.xdotool("search --name ^Myrmex$");
        window.xdotool(&format!("windowmove {0} 0 0 windowfocus {0}", window.id));
        window.settle();
        window
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.desktop.run("xdotool", arguments)).unwrap().trim().to_owned()
    }

    /// Ends the game by a signal, or else by taking its display away, and returns its folder.
    pub fn cut_short(self, signal: Option<nix::sys::signal::Signal>) -> Sandbox {
        let Self { mut game, desktop, sandbox, .. } = self;
        match signal {
            Some(signal) => nix::sys::signal::kill(nix::unistd::Pid::from_raw(game.0.id() as i32), signal).unwrap(),
            None => drop(desktop),
        }
        crate::support::eventually("the game has ended", || game.0.try_wait().unwrap().is_some());
        sandbox
    }

    pub fn tap(&mut self, text: &str) {
        let frame = self.wait_for(text, |frame| frame.texts().any(|shown| shown == text));
        let area = &list(&frame.0["texts"]).iter().find(|shown| shown["text"] == text).unwrap()["area"];
        self.click([0, 1].map(|axis| f64::midpoint(area[axis].as_f64().unwrap(), area[axis + 2].as_f64().unwrap())), 1);
        self.settle();
    }

    pub fn size(&self) -> [u32; 2] {
        let geometry = self.xdotool(&format!("getwindowgeometry --shell {}", self.id));
        ["WIDTH=", "HEIGHT="]
            .map(|name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap())
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.id))
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.id));
        self.settle();
    }

    /// Button 1 is the left one, and 4 a notch of the wheel.
    pub fn click(&mut self, [x, y]: [f64; 2], button: u8) {
        self.xdotool(&format!("mousemove {x:.0} {y:.0}"));
        self.settle();
        self.xdotool(&format!("click {button}"));
    }

    /// The mean colour of a square of the screen.
    pub fn colour(&self, [x, y]: [f64; 2], side: f64) -> [f64; 3] {
        let crop = format!("{side:.0}x{side:.0}+{:.0}+{:.0}", x - side / 2.0, y - side / 2.0);
        let bytes = self.desktop.run("import", &format!("-silent -window root -crop {crop} -depth 8 rgb:-"));
        let pixels = bytes.as_chunks::<3>().0;
        [0, 1, 2].map(|channel| pixels.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / pixels.len() as f64)
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, mut is_there: impl FnMut(&Frame) -> bool) -> Frame {
        let started = Instant::now();
        loop {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the window closed before {what}");
            let report = std::fs::read_to_string(self.sandbox.path("probe.json")).unwrap_or_default();
            if let Some(frame) = serde_json::from_str(&report).ok().map(Frame).filter(&mut is_there) {
                return frame;
            }
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}: {report}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the input so far has been seen, and the camera has stood still for some frames.
    pub fn settle(&mut self) -> Frame {
        let mut still_since: Option<(Value, u64)> = None;
        self.wait_for("the camera to rest", |frame| {
            still_since.take_if(|(view, _)| *view != frame.0["visible"]);
            frame.number() >= still_since.get_or_insert_with(|| (frame.0["visible"].clone(), frame.number())).1 + 5
        })
    }
}

impl Frame {
    fn number(&self) -> u64 {
        number(&self.0["frame"])
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        list(&self.0["texts"]).iter().map(|text| text["text"].as_str().unwrap())
    }

    /// The text that follows `label`.
    pub fn after(&self, label: &str) -> Option<&str> {
        self.texts().skip_while(|&text| text != label).nth(1)
    }

    /// Only while the map fills the view's width or its height.
    pub fn pixels_per_cell(&self) -> f64 {
        let (pixels, cells): (_, [f64; 4]) =
            (self.viewport(), serde_json::from_value(self.0["visible"].clone()).unwrap());
        let along = |axis: usize| (pixels[axis + 2] - pixels[axis]) / (cells[axis + 2] - cells[axis]);
        along(0).min(along(1))
    }

    /// The map's part of the window, in pixels: left, top, right and bottom.
    pub fn viewport(&self) -> [f64; 4] {
        serde_json::from_value(self.0["viewport"].clone()).unwrap()
    }
}
