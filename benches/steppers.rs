//! The engine alone: `cargo bench --bench steppers -- [FOLDER]...`, or `-- FILE GENERATIONS`
//!
//! Prints cell updates a second for dishes, vector levels and rules. Given folders of patterns, it instead
//! compares the automatic choice of stepper with the best one, on a run that takes that one a second or more.
//! Given a file, it times that at each vector level.

use std::path::Path;
use std::time::{Duration, Instant};

use petri_engine::*;

/// A pinned stepper is not waited for past this.
const PATIENCE: Duration = Duration::from_secs(4);

fn seconds(start: &Snapshot, generations: Generation, settings: Settings, patience: Duration) -> f64 {
    let target = start.generation + generations;
    let started = Instant::now();
    let mut universe = Universe::with_settings(start.clone(), settings);
    while universe.generation() < target {
        if started.elapsed() > patience || universe.advance_towards(target, 20_000_000).is_err() {
            return f64::INFINITY;
        }
    }
    started.elapsed().as_secs_f64()
}

/// Billions of cell updates a second, the best of three, once the cells are in the stepper.
fn dish_rate(world: &str, settings: Settings) -> f64 {
    let world: World = world.parse().unwrap();
    let start = Snapshot { pattern: Soup::new(1).fill(world.grid.rect()), world, generation: 0 };
    // Few enough generations that the dish does not settle and skip.
    let generations = (40_000_000_000 / world.grid.rect().area()).clamp(64, 1024).min(4 * world.grid.rect().width());
    let rate = |_| {
        let mut universe = Universe::with_settings(start.clone(), settings);
        universe.advance(8).unwrap();
        let started = Instant::now();
        universe.advance(generations as Generation).unwrap();
        (generations * world.grid.rect().area()) as f64 / started.elapsed().as_secs_f64() / 1e9
    };
    (0..3).map(rate).fold(0.0, f64::max)
}

fn main() {
    let one = Settings::default();
    let all = Settings { threads: petri::platform::cores(), ..one };
    let folders: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &folders[..] {
        [] => dish_rates(one, all),
        [file, generations] if let Ok(generations) = petri_workbench::words::parse_count(generations) => {
            by_level(file, generations)
        }
        _ => choices(&folders, all),
    }
}

fn dish_rates(one: Settings, all: Settings) {
    println!("Billions of cell updates a second, on one thread and on {}", all.threads);
    for size in ["50,37", "333,257", "1024,1024", "4096,4096", "9999,7001", "20000,20000"] {
        let world = format!("Life:T{size}");
        println!("  {world:<56}{:>7.1}{:>7.1}", dish_rate(&world, one), dish_rate(&world, all));
    }
    for vector_level in VectorLevel::available() {
        let settings = Settings { vector_level, ..one };
        let life = dish_rate("Life:T4096,4096", settings);
        let other = dish_rate("HighLife:T4096,4096", settings);
        println!("  4096 by 4096 with {}: Life {life:.1}, HighLife {other:.1}", name_of(vector_level));
    }
    for rule in [
        "Day & Night",
        "B35678/S5678",
        "B013/S2",
        "B2/S34H",
        "B13/S012V",
        "tlife",
        "B2ce3aiy4a6i/S2aei3-ac4-ntyz5nr6e7c",
    ] {
        println!("  {rule:<56}{:>7.1}", dish_rate(&format!("{rule}:T4096,4096"), one));
    }
}

/// What the browser is compared with.
fn by_level(file: &str, generations: Generation) {
    let start = read(file.as_ref()).expect("the file holds a pattern");
    for vector_level in VectorLevel::available() {
        let time = |_| seconds(&start, generations, Settings { vector_level, ..Settings::default() }, 10 * PATIENCE);
        println!(
            "  one thread with {}: {:.2} s",
            name_of(vector_level),
            (0..3).map(time).fold(f64::INFINITY, f64::min)
        );
    }
}

fn name_of(level: VectorLevel) -> String {
    format!("{level:?}").split('(').nth(1).unwrap_or_default().into()
}

fn choices(folders: &[String], all: Settings) {
    println!("The best stepper, its seconds, those of the automatic choice, and their ratio");
    for side in [256, 1024, 4096] {
        let soup = Soup::new(1).fill(Rect::new(Point::ZERO, side, side));
        compare_choice(&format!("{side} soup"), &Snapshot::of(soup), all);
    }
    for folder in folders {
        for path in petri::platform::files_under(folder.as_ref()) {
            let name = path.file_name().unwrap_or_default().display().to_string();
            if let Some(start) = read(&path)
                && start.world.grid.is_endless()
            {
                compare_choice(&name, &start, all);
            }
        }
    }
}

fn read(path: &Path) -> Option<Snapshot> {
    let bytes = std::fs::read(path).ok()?;
    Some(petri_formats::read(&bytes).ok()?.snapshot)
}

fn compare_choice(name: &str, start: &Snapshot, settings: Settings) {
    let time = |pinned, log2: u32, patience| seconds(start, 1 << log2, Settings { pinned, ..settings }, patience);
    let mut times = [StepperKind::HashLife, StepperKind::Tiles, StepperKind::SmallTiles].map(|kind| (kind, 0.0f64));
    for log2 in (8..=64).step_by(2) {
        let mut better = StepperKind::HashLife;
        let mut best = f64::INFINITY;
        // Once one is under a second the run is too short, and one that has ever been too slow is not tried again.
        for (kind, seconds) in &mut times {
            if best < 1.0 || seconds.is_infinite() {
                continue;
            }
            *seconds = time(Some(*kind), log2, Duration::from_secs_f64(best.min(PATIENCE.as_secs_f64())));
            if *seconds < best {
                better = *kind;
                best = *seconds;
            }
        }
        if best < 1.0 {
            continue;
        }
        if best.is_infinite() {
            println!("  {name:<48}2^{log2:<4} too long for all");
            return;
        }
        let mut chosen = time(None, log2, 10 * PATIENCE);
        // One run is noisy, so a clear gap is measured again on both sides.
        if chosen > 1.15 * best {
            best = best.min(time(Some(better), log2, PATIENCE));
            chosen = chosen.min(time(None, log2, 10 * PATIENCE));
        }
        let better = format!("{better:?}");
        let ratio = chosen / best;
        println!("  {name:<48}2^{log2:<4}{better:<11}{best:>7.2}{chosen:>7.2}{ratio:>7.2}x");
        return;
    }
}
