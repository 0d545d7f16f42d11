//! A scratch folder in which to run the command.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use wayfield::{Cell, Map};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wayfield");
pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, content);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Copies a folder of the public data here, or the one that holds a file. Without it, the test is skipped.
    pub fn with_public(name: &str) -> Option<(Self, Vec<String>)> {
        let mut root = wayfield_scenes::or_skip(wayfield_scenes::public_data(name))?;
        if root.is_file() {
            root.pop();
        }
        let (desk, mut names, mut pending) = (Self::new(), Vec::new(), vec![root.clone()]);
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
                desk.write(&name, fs::read(path).unwrap());
                names.push(name);
            }
        }
        Some((desk, names))
    }

    /// The words of `line` are parted by blanks.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(PROGRAM, line).output().unwrap().into()
    }

    #[track_caller]
    pub fn ends(&self, line: &str, code: i32) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(code), "`{line}`:\n{}{}", ran.out, ran.err);
        ran
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.ends(line, 0)
    }

    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Value {
        serde_json::from_str(&self.ends(&format!("{line} --json"), code).out).unwrap()
    }

    /// Requires an error with these words, and no output of any kind.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &str) {
        let (before, ran) = (self.files(), self.ends(line, 1));
        assert_has(&ran.err, words);
        assert_eq!((ran.out.as_str(), self.files()), ("", before));
    }

    /// A map, which may be followed by flags, as rows parted by `/`.
    #[track_caller]
    pub fn rows(&self, input: &str) -> String {
        self.ok(&format!("convert {input} -")).out.trim_end().replace('\n', "/")
    }

    /// Requires these rows of a map, and a note with these words.
    #[track_caller]
    pub fn reads(&self, input: &str, rows: &str, note: &str) {
        let ran = self.ok(&format!("convert {input} -"));
        assert_eq!(ran.out.trim_end().replace('\n', "/"), rows, "{input}:\n{}", ran.err);
        assert_has(&ran.err, note);
    }

    #[track_caller]
    pub fn load(&self, input: &str) -> Map {
        self.ok(&format!("convert {input} loaded.wfmap"));
        Map::load(&self.read("loaded.wfmap")).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(self.read(name)));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        Picture { width: frame.width as usize, pixels: samples.as_chunks().0.to_vec() }
    }
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        Self { width, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.width as u32, (self.pixels.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        bytes
    }

    /// The mean place of the pixels of one colour.
    pub fn middle_of(&self, colour: [u8; 4]) -> [f64; 2] {
        let places: Vec<_> = (0..self.pixels.len()).filter(|&at| self.pixels[at] == colour).collect();
        assert!(!places.is_empty(), "no pixel is {colour:?}");
        let sums = places.iter().fold([0, 0], |[x, y], at| [x + at % self.width, y + at / self.width]);
        sums.map(|sum| sum as f64 / places.len() as f64 + 0.5)
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in:\n{text}");
}

pub fn cells(list: &Value) -> Vec<Cell> {
    let pairs: Vec<[i32; 2]> = serde_json::from_value(list.clone()).unwrap();
    pairs.into_iter().map(|[x, y]| Cell::new(x, y)).collect()
}

/// Null is infinite.
pub fn cost(value: &Value) -> f64 {
    if value.is_null() { f64::INFINITY } else { value.as_f64().unwrap() }
}

/// Row by row, with infinity for a wall.
pub fn costs(map: &Map) -> Vec<f32> {
    let mut costs = vec![0.0; map.bounds().cells().count()];
    map.cell_costs(0, map.bounds(), &mut costs).unwrap();
    costs
}
