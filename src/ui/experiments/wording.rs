//! An experiment's results in words, and as a table.

use petri_analysis::SoupRow;
use petri_analysis::experiment::{Lead, Quartiles, Summary};

use super::results::{Group, Results};
use super::variable::Variable;
use petri_workbench::files::soup;
use petri_workbench::words::{brief, counted, fate_keyword, grouped, listed};

const CSV_HEADER: &str =
    "rule,dish_size,density,seed,first_population,fate,lifespan,final_population,final_density,soup\n";

/// With fewer soups of a value than this, nothing can be said of chance.
const FEWEST_SOUPS_COMPARED: usize = 5;

/// Which value leaves the most, or which values, if chance could explain the differences between them.
pub fn headline(results: &Results) -> String {
    let leaders = leaders(results, |summary| summary.final_density);
    let Some(&(group, summary)) = leaders.first() else { return "Too few soups have ended to compare".into() };
    if leaders.iter().all(|(_, summary)| summary.final_population.median == 0.0) {
        return "At least half the soups of every value die out".into();
    }
    if leaders.len() > 1 {
        return shared_lead(results.variable, &leaders);
    }
    let cells = summary.final_population.median.round();
    let share = 100.0 * summary.final_density.median;
    let figures = format!("typically {}, or {share:.1}% of the dish", grouped(cells));
    let label = &group.label;
    match results.variable {
        _ if results.groups.len() == 1 => format!("Cells left: {figures}"),
        Variable::Density => format!("A starting density of {label} leaves the most cells: {figures}"),
        Variable::DishSize => format!("The {label} dish keeps the most cells for its size: {figures}"),
        Variable::Rule => format!("{label} leaves the most cells: {figures}"),
    }
}

fn shared_lead(variable: Variable, leaders: &[(&Group, &Summary)]) -> String {
    let labels = labels(leaders);
    let (least, most) = range_of_medians(leaders, |summary| summary.final_density);
    let figures = format!("about equally: {:.1}% to {:.1}% of the dish", 100.0 * least, 100.0 * most);
    match variable {
        Variable::Density => format!("Starting densities of {labels} leave the most cells, {figures}"),
        Variable::DishSize => format!("The {labels} dishes keep the most cells for their size, {figures}"),
        Variable::Rule => format!("{labels} leave the most cells, {figures}"),
    }
}

/// How far to trust the headline, and which values last longest, as sentences.
pub fn remarks(results: &Results) -> Vec<String> {
    let mut sentences = Vec::new();
    let unsettled: usize = results.summaries().map(|(_, _, summary)| summary.unsettled).sum();
    if unsettled > 0 {
        sentences.push(format!("{} had not settled when stopped.", counted(unsettled, "soup")));
    }
    let leaders = leaders(results, |summary| summary.lifespan);
    if !leaders.is_empty() {
        let is_cut_short = leaders.iter().any(|(_, summary)| 2 * summary.unsettled >= summary.soups);
        let bound = if is_cut_short { "at least " } else { "" };
        let (least, most) = range_of_medians(&leaders, |summary| summary.lifespan);
        let from = if least.round() < most.round() { format!("{} to ", grouped(least.round())) } else { String::new() };
        let lifespan = counted(most.round(), "generation");
        sentences.push(format!("The longest median lifespan is {bound}{from}{lifespan}, for {}.", labels(&leaders)));
    }
    sentences
}

/// What was run, which the fields may no longer show.
pub fn conditions(results: &Results) -> String {
    let soups = if results.soups_run() == results.soups_planned() {
        format!("{} of each", counted(results.experiment.soups_each, "soup"))
    } else {
        format!("{} of {}", grouped(results.soups_run()), counted(results.soups_planned(), "soup"))
    };
    let constants = Variable::ALL.into_iter().rev().filter(|&variable| variable != results.variable);
    let phrases: Vec<_> = constants.map(|variable| variable.phrase(&results.groups[0].search)).collect();
    format!("{soups}, {}, seed {}.", phrases.join(", "), grouped(results.experiment.seed))
}

pub fn describe_soup(group: &Group, row: &SoupRow) -> String {
    let ending = if row.fate.settles() { "settles at" } else { "has not settled by" };
    let cells = counted(&row.fate.population, "cell");
    format!("A soup of {} that {ending} generation {} with {cells}", group.label, brief(row.fate.generation))
}

/// A row for each soup.
pub fn csv(results: &Results) -> String {
    let mut csv = String::from(CSV_HEADER);
    for Group { search, rows, .. } in &results.groups {
        let mut rows: Vec<_> = rows.iter().collect();
        rows.sort_by_key(|row| row.seed);
        for row in rows {
            let fields = [
                text_field(&search.rule.to_string()),
                search.size.to_string(),
                search.density.to_string(),
                row.seed.to_string(),
                row.populations.first().map(u64::to_string).unwrap_or_default(),
                fate_keyword(&row.fate.verdict).into(),
                if row.fate.settles() { row.fate.generation.to_string() } else { String::new() },
                row.fate.population.to_string(),
                format!("{:.6}", search.final_density(row)),
                text_field(&soup::name(search, row.seed)),
            ];
            csv += &fields.join(",");
            csv.push('\n');
        }
    }
    csv
}

/// A rule may have commas in it, and a rule file's name could pass for a spreadsheet's formula.
fn text_field(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

/// The group with the highest median and those close to it, in their own order. None until each has enough soups.
fn leaders(results: &Results, figure: fn(&Summary) -> Quartiles) -> Vec<(&Group, &Summary)> {
    let comparable = results.summaries().filter(|(_, _, summary)| summary.soups >= FEWEST_SOUPS_COMPARED);
    let summaries: Vec<_> = comparable.map(|(_, group, summary)| (group, summary)).collect();
    let figures: Vec<_> = summaries.iter().map(|(_, summary)| figure(summary)).collect();
    let Some(Lead { leader, rivals }) = Lead::among(&figures).filter(|_| summaries.len() == results.groups.len())
    else {
        return Vec::new();
    };
    let places = (0..summaries.len()).filter(|place| *place == leader || rivals.contains(place));
    places.map(|place| summaries[place]).collect()
}

fn labels(groups: &[(&Group, &Summary)]) -> String {
    listed(&groups.iter().map(|(group, _)| group.label.clone()).collect::<Vec<_>>())
}

fn range_of_medians(groups: &[(&Group, &Summary)], figure: fn(&Summary) -> Quartiles) -> (f64, f64) {
    let medians = || groups.iter().map(|(_, summary)| figure(summary).median);
    (medians().fold(f64::INFINITY, f64::min), medians().fold(0.0, f64::max))
}
