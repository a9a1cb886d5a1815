use petri_engine::Pattern;

use super::*;

fn dish() -> OpenDish {
    OpenDish::new(Resources { memory_bytes: 100_000_000, threads: 1, discard: drop })
}

fn replacement(action: Action, picture: &str) -> Edit {
    let document = Document::of(Snapshot::of(Pattern::from_picture(picture)), Notes::default());
    Edit::Replace { action: Some(action), document: Box::new(document) }
}

#[test]
fn notes_make_a_new_version_of_the_same_future_and_undo_brings_the_old_one_back() {
    let mut dish = dish();
    let first_version = dish.version();
    let first_revision = dish.revision();
    dish.apply(Edit::Notes(Notes { name: "Gar\0den".into(), ..Notes::default() }));
    assert_eq!(dish.notes().name, "Gar den");
    assert_ne!(dish.version(), first_version);
    assert_eq!(dish.revision(), first_revision);

    assert!(!dish.would_be_replaced_by(&Edit::Undo));
    dish.apply(Edit::Undo);
    assert_eq!(dish.version(), first_version);
}

fn pin_names(dish: &OpenDish) -> Vec<&str> {
    dish.pins().runs().iter().map(|run| run.name.as_str()).collect()
}

#[test]
fn undo_takes_back_an_edit_or_an_unpinning_but_never_a_pin() {
    let mut dish = dish();
    let unpinned = dish.version();
    dish.apply(Edit::Pins(PinChange::Add));
    assert_ne!(dish.version(), unpinned);
    dish.apply(Edit::Cells { action: Some(Action::Draw), pattern: Pattern::from_picture("o"), selection: None });
    dish.apply(Edit::Pins(PinChange::Add));
    dish.apply(Edit::Undo);
    assert_eq!(pin_names(&dish), ["Pinned run", "Edited at 0"]);

    dish.apply(Edit::Pins(PinChange::Remove(dish.pins().runs()[0].id)));
    dish.apply(Edit::Pins(PinChange::Add));
    dish.apply(Edit::Pins(PinChange::Rename(dish.pins().runs()[1].id, " Third\n".into())));
    dish.apply(Edit::Undo);
    assert_eq!(pin_names(&dish), ["Pinned run", "Edited at 0", "Third"]);
    dish.apply(Edit::Redo);
    assert_eq!(pin_names(&dish), ["Edited at 0", "Third"]);
    dish.apply(Edit::Pins(PinChange::RemoveAll));
    assert_eq!(dish.version(), unpinned);
}

#[test]
fn pins_outlast_random_and_clear_but_leave_with_their_work_on_open() {
    let mut dish = dish();
    dish.apply(Edit::Pins(PinChange::Add));
    dish.apply(replacement(Action::Random, "o"));
    dish.apply(Edit::Pins(PinChange::Add));
    dish.apply(replacement(Action::Clear, ""));
    assert_eq!(pin_names(&dish).len(), 2);
    dish.apply(replacement(Action::Open, "ooo"));
    assert!(dish.pins().is_empty());
    for _ in 0..3 {
        dish.apply(Edit::Undo);
        assert_eq!(pin_names(&dish).len(), 2);
    }
}

#[test]
fn endless_regeneration_leaves_earlier_work_within_reach_of_undo() {
    let mut dish = dish();
    dish.apply(replacement(Action::Open, "ooo"));
    let own_work = dish.work();
    dish.apply(replacement(Action::Random, "o"));
    for _ in 0..400 {
        dish.apply(replacement(Action::Autoregenerate, "o"));
    }
    for _ in 0..=MOST_REGENERATED {
        assert!(dish.would_be_replaced_by(&Edit::Undo));
        dish.apply(Edit::Undo);
    }
    assert_eq!(dish.work(), own_work);
}
