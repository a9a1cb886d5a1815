//! Bad input, limits and bad usage.

use crate::driver::*;

#[test]
fn refusals_name_the_cause_and_lose_nothing() {
    let folder = Folder::new();
    let two = "x = 3, y = 1\nobo!\nx = 1, y = 1\no!\n";
    folder.write("two.rle", two);
    folder.write("bad.rle", "x = 1, y = 1\n\no?!");
    let cases = [
        ("run bad.rle -g 1", "bad.rle: line 3: unexpected “?”"),
        ("run missing.rle -g 1", "missing.rle"),
        ("run glidder -g 1", "Did you mean “Glider”?"),
        ("run glider -g 2^200", "2^126"),
        ("run glider -g 2^125", "coordinate limit"),
        ("run glider -g 1 --rule B03/S23/4", "B0 Generations"),
        ("run pulsar -g 1 --rule Life:T5,5", "larger than the grid"),
        ("run glider -g 2^60 --population-csv a.csv", "--every"),
        ("run glider -g 1e6 --rule B12/S --memory 1MB", "memory limit"),
        ("run glider -g 1 --population-csv a.csv -o nowhere/a.rle", "its folder does not exist"),
        ("run glider -g 1 --population-csv a.rle -o ./a.rle", "the same file"),
        ("run two.rle -g 1 --population-csv ./two.rle", "the pattern's own file"),
        ("run two.rle -g 1 -o two.rle", "less than it holds"),
        ("convert glider a.cells --rule HighLife", "use RLE"),
        ("convert glider a.txt", "must end in"),
        ("convert glider a.rle/", "its folder does not exist"),
        ("convert two.rle two.rle", "less than it holds"),
        ("render acorn a.gif", "how many generations"),
        ("render acorn a.gif.gz", "must end in .png or .gif"),
        ("search --soups 1 --rule Life:T9000,9", "give a size"),
        ("search --soups 1e9 --soup-csv nowhere/a.csv", "its folder does not exist"),
        ("run #p=AAAA -g 1", "damaged"),
    ];
    for (arguments, cause) in cases {
        folder.assert_refused(arguments, cause);
    }
    assert_eq!(folder.read("two.rle"), two);
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn bad_usage_has_its_own_status() {
    let cases = [
        ("run glider", "--generations"),
        ("run glider -g many", "not a whole number"),
        ("fate glider --limit 0", "at least 1"),
        ("fate glider --memory 500", "with its unit"),
        ("fate - glider -", "only once"),
        ("run glider block -g 1 -o a.rle", "one pattern at a time"),
        ("convert glider - --format txt", "write rle, mc"),
        ("search --soups 1 --density 30", "from 0 to 1"),
        ("glider library", "the command comes before the pattern"),
    ];
    for (arguments, cause) in cases {
        let outcome = petri(arguments);
        assert_eq!(outcome.code, 2, "{arguments}");
        assert!(outcome.err.contains(cause), "{arguments}: {outcome:?}");
    }
    assert_eq!(petri("--help").code, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    Folder::new().assert_refused("glider", "no display");
}
