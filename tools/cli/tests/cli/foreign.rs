//! Files that are not maps are named for what they are.

use crate::desk::Desk;

#[test]
fn a_file_of_another_kind_is_named() {
    let cases: [(&[u8], &str); 16] = [
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "an image in JPG format"),
        (b"GIF89a\x01\0\x01\0", "an image in GIF format"),
        (b"PK\x03\x04\x14\0\0\0", "an archive (ZIP)"),
        (b"\x1f\x8b\x08\0\0\0", "an archive (GZ)"),
        (b"#\0.\0\n\0#\0.\0", "UTF-16 with no byte order mark"),
        (b"\x89WFGRF\r\n", "a saved graph"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "a Git LFS pointer"),
        (b"version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.4\n", "a scenario"),
        (b"[gd_scene load_steps=2 format=3]\n", "a Godot scene"),
        (b"[[0, 1],\n [1, 0]]\n", "a JSON array"),
        (b"<!DOCTYPE html>\n<html><br></html>", "a web page"),
        (b"Kaydara FBX Binary  \0", "an FBX model, not a map; export it as glTF"),
        (b"#usda 1.0\n", "a 3D model"),
        (br#"{"maps": [], "type": "world"}"#, "a Tiled world"),
        (b"<tileset name=\"land\"/>", "a `tileset`, not a Tiled map"),
        (b"Shopping list\n\nBuy flour, then walk back home.\n", "prose, code or settings"),
    ];
    for (content, kind) in cases {
        for name in ["nameless", "m.txt"] {
            Desk::with(name, content).refuses(&format!("inspect {name}"), kind);
        }
    }
}
