//! An experiment's results in words, and as a table.

use petri_analysis::SoupRow;
use petri_analysis::experiment::{Lead, Quartiles, Summary};

use super::results::{Group, Results};
use super::variable::Variable;
use petri_workbench::files::soup;
use petri_workbench::words::{brief, counted, fate_keyword, grouped};

const CSV_HEADER: &str =
    "rule,dish_size,density,seed,first_population,fate,lifespan,final_population,final_density,soup\n";

/// Which value leaves the most.
pub fn headline(results: &Results) -> String {
    let Some((group, summary, _)) = lead(results, |summary| summary.final_density) else {
        return "Too few soups have ended to compare".into();
    };
    let cells = summary.final_population.median.round();
    let share = 100.0 * summary.final_density.median;
    let figures = format!("typically {}, or {share:.1}% of the dish", grouped(cells));
    let label = &group.label;
    match results.variable {
        _ if summary.final_population.median == 0.0 => "At least half the soups of every value die out".into(),
        _ if results.groups.len() == 1 => format!("Cells left: {figures}"),
        Variable::Density => format!("A starting density of {label} leaves the most cells: {figures}"),
        Variable::DishSize => format!("The {label} dish keeps the most cells for its size: {figures}"),
        Variable::Rule => format!("{label} leaves the most cells: {figures}"),
    }
}

/// How far to trust the headline, and which value lasts longest, as sentences.
pub fn remarks(results: &Results) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((_, summary, rivals)) = lead(results, |summary| summary.final_density)
        && !rivals.is_empty()
        && summary.final_population.median > 0.0
    {
        sentences.push(format!("Chance could explain its lead over {}.", rivals.join(", ")));
    }
    let unsettled: usize = results.summaries().map(|(_, _, summary)| summary.unsettled).sum();
    if unsettled > 0 {
        sentences.push(format!("{} had not settled when stopped.", counted(unsettled, "soup")));
    }
    if let Some((group, summary, _)) = lead(results, |summary| summary.lifespan) {
        let bound = if 2 * summary.unsettled >= summary.soups { "at least " } else { "" };
        let lifespan = counted(summary.lifespan.median.round(), "generation");
        sentences.push(format!("The longest median lifespan is {bound}{lifespan}, for {}.", group.label));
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

/// The group with the highest median, and the labels of those close to it. `None` until each has a soup.
fn lead(results: &Results, figure: fn(&Summary) -> Quartiles) -> Option<(&Group, &Summary, Vec<&str>)> {
    let summaries: Vec<_> =
        results.groups.iter().map(|group| Some((group, group.summary.as_ref()?))).collect::<Option<_>>()?;
    let figures: Vec<_> = summaries.iter().map(|(_, summary)| figure(summary)).collect();
    let Lead { leader, rivals } = Lead::among(&figures)?;
    let (group, summary) = summaries[leader];
    Some((group, summary, rivals.into_iter().map(|place| summaries[place].0.label.as_str()).collect()))
}
