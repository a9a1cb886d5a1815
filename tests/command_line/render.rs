//! `petri render`

use std::fs::File;
use std::io::BufReader;

use crate::driver::*;

fn frames(arguments: &str) -> Vec<gif::Frame<'static>> {
    let folder = Folder::new();
    folder.ask(&format!("render {arguments} a.gif --cell-size 1"));
    let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    decoder.into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_png_shows_the_cells_within_a_margin() {
    let folder = Folder::new();
    folder.ask("render block a.png --cell-size 1 --theme black-and-white");
    let file = BufReader::new(File::open(folder.path("a.png")).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    let colours = png.info().palette.as_ref().unwrap();
    let white: Vec<_> = (0..36).filter(|&index| colours[3 * usize::from(pixels[index])] == 255).collect();
    assert_eq!(white, [14, 15, 20, 21]);
}

#[test]
fn a_gif_shows_one_period() {
    assert_eq!(frames("pentadecathlon").len(), 15);
}

#[test]
fn a_gif_of_a_gun_is_one_period_of_the_gun_alone() {
    for pattern in ["gospers-glider-gun", "gospers-glider-gun --from 3000"] {
        let frames = frames(pattern);
        assert_eq!(frames.len(), 30);
        assert!(frames[0].width < 50 && frames[0].height < 30);
    }
}
