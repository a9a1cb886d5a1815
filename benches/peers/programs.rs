//! Finding, running and timing each program.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use petri_engine::{Rule, Topology};

use super::workloads::{Files, Start, Task, Workload};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const GNU_TIME: &str = "/usr/bin/time";
/// Each program is run this many times, or until it has had this many seconds, and its best is kept.
const RUNS: (usize, f64) = (7, 2.5);

pub struct Measurement {
    pub step: f64,
    pub process: f64,
    pub megabytes: Option<u64>,
    /// `None` where it is not expected to match Petri's.
    pub population: Option<String>,
}

/// Each line of output, with the seconds after the start at which it came.
type Output = [(f64, String)];
/// The stepping time and the population.
type Reading = Option<(f64, Option<String>)>;
type Outcome = Result<Measurement, String>;

pub struct Programs {
    scratch: PathBuf,
    has_golly: bool,
    has_gol_engines: bool,
    lifelib_tiles: Option<PathBuf>,
}

fn digits(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_digit(), "")
}

/// Both lifelib drivers end with `result SECONDS POPULATION`.
fn read_lifelib(output: &Output) -> Reading {
    let (seconds, population) = output.last()?.1.strip_prefix("result ")?.split_once(' ')?;
    Some((seconds.parse().ok()?, Some(population.into())))
}

impl Programs {
    pub fn find(scratch: &Path) -> Self {
        let exists = |program| Command::new(program).arg("--help").output().is_ok();
        let tiles = scratch.join("lifelib_tiles");
        // Loading the rule makes lifelib generate the header that the tiles need.
        let script = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
        let lifelib =
            Command::new("python3").args(["-c", script]).output().ok().filter(|output| output.status.success());
        let lifelib_tiles = lifelib.and_then(|output| {
            let include = String::from_utf8_lossy(&output.stdout).lines().last()?.to_owned();
            let source = format!("{HERE}/lifelib_tiles.cpp");
            Command::new("g++")
                .args(["-O3", "-march=native", "-w", "-I", &include, &source, "-o"])
                .arg(&tiles)
                .status()
                .ok()?
                .success()
                .then_some(tiles)
        });
        let programs = Self {
            scratch: scratch.into(),
            has_golly: exists("bgolly"),
            has_gol_engines: exists("gol_engines_cli"),
            lifelib_tiles,
        };
        let wanted = [
            ("Golly (bgolly)", programs.has_golly),
            ("gol_engines (gol_engines_cli)", programs.has_gol_engines),
            ("lifelib (in python3, with g++)", programs.lifelib_tiles.is_some()),
            ("GNU time, for memory,", Path::new(GNU_TIME).exists()),
        ];
        wanted
            .iter()
            .filter(|(_, is_there)| !is_there)
            .for_each(|(name, _)| println!("MISSING: {name} is not installed"));
        programs
    }

    fn measure(&self, arguments: &[&str], read: impl Fn(&Output) -> Reading) -> Outcome {
        let (started, mut runs) = (Instant::now(), Vec::new());
        while runs.len() < RUNS.0 && started.elapsed().as_secs_f64() < RUNS.1 {
            runs.push(self.measure_once(arguments, &read)?);
        }
        let best = |a: Measurement, b: Measurement| Measurement {
            step: a.step.min(b.step),
            process: a.process.min(b.process),
            ..a
        };
        Ok(runs.into_iter().reduce(best).expect("there is at least one run"))
    }

    fn measure_once(&self, arguments: &[&str], read: impl Fn(&Output) -> Reading) -> Outcome {
        let timer: &[&str] = if Path::new(GNU_TIME).exists() { &[GNU_TIME, "-f", "%M", "-o", "memory"] } else { &[] };
        let (line, started) = ([timer, arguments].concat(), Instant::now());
        let mut command = Command::new(line[0]);
        let mut child = command
            .args(&line[1..])
            .current_dir(&self.scratch)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|e| e.to_string())?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
        let output: Vec<_> = lines.map(|line| (started.elapsed().as_secs_f64(), line)).collect();
        let (status, process) = (child.wait().map_err(|error| error.to_string())?, started.elapsed().as_secs_f64());
        let (step, population) =
            read(&output).filter(|_| status.success()).ok_or(format!("{status}, and no result"))?;
        let kilobytes =
            std::fs::read_to_string(self.scratch.join("memory")).ok().and_then(|text| text.trim().parse::<u64>().ok());
        Ok(Measurement {
            step,
            process,
            megabytes: kilobytes.map(|kilobytes| kilobytes * 1024 / 1_000_000),
            population,
        })
    }

    pub fn petri(&self, workload: &Workload, files: &Files) -> Outcome {
        let (file, generations) = (path(&files.original), workload.generations.to_string());
        let petri = env!("CARGO_BIN_EXE_petri");
        if workload.task == Task::Convert {
            return self.measure(&[petri, "convert", &file, output_name(workload), "--json"], |output| {
                Some((output.last()?.0, None))
            });
        }
        let csv: &[&str] = if workload.task == Task::Count { &["--population-csv", "counts.csv"] } else { &[] };
        self.measure(&[&[petri, "run", &file, "--generations", &generations, "--json"], csv].concat(), |output| {
            let report: serde_json::Value = serde_json::from_str(&output.last()?.1).ok()?;
            Some((report["seconds"]["step"].as_f64()?, Some(report["population"].as_str()?.into())))
        })
    }

    pub fn peers(&self, workload: &Workload, files: &Files) -> Vec<(&'static str, Outcome)> {
        let Workload { task, world, .. } = *workload;
        let (converted, generations) = (path(&files.converted), workload.generations.to_string());
        let mut results = Vec::new();
        if self.has_golly {
            results.push(self.golly(workload, files));
        }
        let is_plain_life =
            world.rule == Rule::LIFE && (world.grid.is_endless() || world.grid.topology() == Topology::Torus);
        match (task, self.lifelib_tiles.as_ref().filter(|_| is_plain_life)) {
            (Task::Step | Task::Count, Some(tiles)) if world.grid.is_endless() => {
                let stride = if task == Task::Count { "2" } else { &generations };
                results.push((
                    "lifelib tiles",
                    self.measure(&[&path(tiles), &converted, &generations, stride], read_lifelib),
                ));
            }
            (Task::Step, Some(tiles)) if workload.generations == 1024 => {
                let on_the_plane = |output: &Output| Some((read_lifelib(output)?.0, None));
                results.push((
                    "lifelib tiles, no wrap",
                    self.measure(&[&path(tiles), &converted, &generations, &generations], on_the_plane),
                ));
            }
            (Task::Leap, Some(_)) => {
                let script = format!("{HERE}/lifelib_hashlife.py");
                results.push(("lifelib", self.measure(&["python3", &script, &converted, &generations], read_lifelib)));
            }
            _ => {}
        }
        for (name, workers) in [("gol_engines, 1 thread", "1"), ("gol_engines, 2 threads", "2")]
            .into_iter()
            .filter(|_| task == Task::Leap && self.has_gol_engines)
        {
            let (log2, engine) =
                (workload.generations.ilog2().to_string(), if workers == "1" { "hashlife-st" } else { "hashlife" });
            // With two threads it now and then never ends.
            let arguments = [
                "timeout",
                "60",
                "gol_engines_cli",
                "update",
                &converted,
                "-o",
                "out.mc",
                "-m",
                "2",
                "-g",
                &log2,
                "-e",
                engine,
                "-w",
                workers,
                "-p",
            ];
            // It prints tenths of a second, so its lines are timed instead.
            let read = |output: &Output| {
                let line = |start| output.iter().find(|(_, line)| line.starts_with(start));
                Some((line("Updated")?.0 - line("Loaded")?.0, Some(digits(&line("Population")?.1))))
            };
            results.push((name, self.measure(&arguments, read)));
        }
        results
    }

    fn golly(&self, workload: &Workload, files: &Files) -> (&'static str, Outcome) {
        let is_hashed =
            workload.task == Task::Leap || output_name(workload) == "out.mc" && workload.task == Task::Convert;
        let (name, algorithm) =
            if is_hashed { ("Golly HashLife", "HashLife") } else { ("Golly QuickLife", "QuickLife") };
        // Golly's -m is the generation to reach, so it is given the copy that starts at 0.
        let file = path(if workload.task == Task::Convert { &files.original } else { &files.converted });
        let generations = workload.generations.to_string();
        let extra = match workload.task {
            Task::Convert => ["-o", output_name(workload)],
            Task::Count => ["-i", "1"],
            _ if !workload.world.grid.is_endless() => ["-i", "1"],
            Task::Step | Task::Leap => ["-i", &generations],
        };
        let read = |output: &Output| {
            let mut counts = output.iter().filter(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()));
            let ((loaded, _), last) = (counts.next()?, counts.next_back());
            Some(last.map_or((output.last()?.0, None), |(end, line)| {
                (end - loaded, line.split_once(':').map(|(_, count)| digits(count)))
            }))
        };
        let outcome = self.measure(
            &[&["bgolly", "-a", algorithm, "-M", "4000", "-m", &generations][..], &extra, &[&file]].concat(),
            read,
        );
        // It writes after its last line.
        (
            name,
            outcome
                .map(|run| if workload.task == Task::Convert { Measurement { step: run.process, ..run } } else { run }),
        )
    }
}

fn output_name(workload: &Workload) -> &'static str {
    if let Start::Soup(..) = workload.start { "out.rle" } else { "out.mc" }
}

fn path(path: &Path) -> String {
    std::path::absolute(path).expect("the path is not empty").display().to_string()
}
