"""`map` and `token` from pictures, Universal VTT files and Foundry scenes."""

import io
import json
import os

import pytest
from PIL import Image, ImageFile

import vehenv
from tests.exports import claiming_to_be, encoded, load, picture, scene, universal
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.reinforcing import reinforce
from vehenv.engine.codes import NONE
from vehenv.engine.state import Side
from vehenv.files.folders import Bundle
from vehenv.files.pictures import Picture
from vehenv.files.source import Place
from vehenv_app.checking import check_file, refuse_other_kinds

SKY = {"sky.png": picture(700, 420)}


def size_of(encounter):
    return int(encounter.record["width"][0]), int(encounter.record["height"][0])


def squares_of(encounter):
    return {ship["name"]: ship["at"] for side in ("players", "enemies") for ship in encounter.document[side]["ships"]}


def said(encounter):
    return "\n".join(map(str, encounter.warnings))


@pytest.mark.parametrize(
    ("area", "size", "box"),
    [
        ({"picture": "sky.png", "grid": 70}, (10, 6), (0, 0, 700, 420)),
        ({"from": "maps\\SKY.png", "grid": "87.5"}, (8, 5), (0, 0, 700, 437.5)),
        ({"from": "sky.png", "grid": 70, "offset": [50, 10]}, (9, 6), (50, 10, 680, 430)),
        ({"from": "sky.png", "grid": 70, "size": [4, 3]}, (4, 3), (0, 0, 280, 210)),
        ({"from": "sky.png", "size": "20x20"}, (20, 20), (0, 0, 700, 420)),
        ({"picture": "sky.png", "rows": ["..#", "~.."]}, (3, 2), (0, 0, 700, 420)),
        ({"from": "sky.png", "grid": 70, "crop": [2, 1, 5, 4]}, (5, 4), (140, 70, 490, 350)),
        ({"from": "sky.png", "grid": 7, "coarsen": 2}, (50, 30), (0, 0, 700, 420)),
        ({"from": "sky.png", "size": [100, 60], "crop": [10, 0, 9, 8], "coarsen": 2}, (5, 4), (70, 0, 140, 56)),
    ],
)
def test_a_picture_lies_under_its_squares(area, size, box):
    encounter = load(area, SKY)
    assert (size_of(encounter), encounter.picture.box, encounter.warnings) == (size, pytest.approx(box), ())
    assert set(encounter.document["map"]) in ({"size"}, {"rows"})
    assert size_of(vehenv.load_encounter(json.loads(json.dumps(encounter.document)))) == size


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_picture_alone_gets_a_grid_and_a_warning_without_being_decoded(kind, monkeypatch):
    files = {"sky": picture(640, 320, kind)}
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    assert "32 by 16 squares; give `grid`" in said(load("sky", files))


def test_a_photo_is_turned_upright():
    (exif := Image.Exif())[0x0112] = 6
    encounter = load({"from": "a.jpg", "grid": 10}, {"a.jpg": picture(80, 40, "JPEG", exif=exif)})
    assert size_of(encounter) == (4, 8)
    assert Image.open(io.BytesIO(encounter.picture.as_webp(500))).size == (40, 80)


def test_only_the_box_is_drawn_and_what_is_past_the_edge_is_clear():
    image = Image.new("RGB", (200, 100), "red")
    image.paste("blue", (100, 0, 200, 100))
    image.save(out := io.BytesIO(), "PNG")
    drawn = Image.open(io.BytesIO(Picture(out.getvalue(), (100, 0, 300, 100)).as_webp(100)))
    assert drawn.size == (100, 50)
    assert drawn.getpixel((20, 25)) == pytest.approx((0, 0, 255, 255), abs=8)
    assert drawn.getpixel((80, 25))[3] == 0


def test_painted_rows_replace_the_walls():
    files = {"a.dd2vtt": universal(4, 2, [[(2, 0), (2, 2)]])}
    encounter = load({"from": "a.dd2vtt", "rows": ["~...", "...!"]}, files)
    assert (encounter.document["map"], encounter.picture.box) == ({"rows": ["~...", "...!"]}, (0, 0, 40, 20))


def test_a_picture_named_by_an_export_is_looked_for_beside_it():
    files = {"a.uvtt": universal(10, 6, image="maps/sky.png"), "s.json": scene(background={"src": "w/my%20sky.png"})}
    assert load("a.uvtt", files | SKY).picture.data == SKY["sky.png"]
    assert load("s.json", files | {"my sky.png": SKY["sky.png"]}).picture.box == (0, 0, 700, 420)
    assert "its picture, my sky.png, is not in the file" in said(load("s.json", files))
    assert load({"from": "s.json", "picture": "sky.png"}, files | SKY).warnings == ()


OLD_SCENE = {"width": 1000, "height": 800, "padding": 0.25, "grid": 100, "gridType": 1, "img": None}


@pytest.mark.parametrize("shape", [scene(), OLD_SCENE])
@pytest.mark.parametrize(
    ("wall", "blocks"),
    [
        ({"move": 20}, True),
        ({"move": 1, "sense": 0}, True),
        ({"move": 0, "sight": 20}, False),
        ({"move": 20, "door": 1, "ds": 1}, False),
        ({"move": 20, "door": 1, "ds": 0}, False),
        ({"move": 20, "door": 1, "ds": 2}, True),
        ({"move": 20, "door": 2, "ds": 0}, True),
    ],
)
def test_a_scenes_walls_stop_what_they_stop_in_foundry(shape, wall, blocks):
    encounter = load("s.json", {"s.json": shape | {"walls": [{"c": [600, 200, 600, 1000], **wall}]}})
    assert size_of(encounter) == (10, 8)
    assert encounter.document["map"].get("rows") == (["...#......"] * 8 if blocks else None)


def test_padding_is_rounded_up_and_the_pictures_offset_counts():
    """A quarter of 4620 is 8.25 squares of 140, so the picture starts at 9 x 140 = 1260, less its offset."""
    tokens = [{"name": "Gull", "x": 1260 + 280, "y": 420}]
    data = scene(4620, 1400, grid={"size": 140}, tokens=tokens, background={"offsetX": 28})
    ships = [{"name": "Gull", "base": "scout_skiff"}]
    encounter = load({"from": "s.json", "picture": "p"}, {"s.json": data, "p": picture(330, 100)}, ships)
    assert (size_of(encounter), squares_of(encounter)["Gull"]) == ((33, 10), [2, 0])
    assert encounter.picture.box == pytest.approx((2, 0, 332, 100))


@pytest.mark.parametrize(("grid_type", "word"), [(0, "no grid"), (2, "hexes")])
def test_a_scene_without_squares_says_so(grid_type, word):
    assert word in said(load("s.json", {"s.json": scene(grid={"size": 100, "type": grid_type})}))


def test_ships_take_their_tokens_squares():
    places = [("GULL", 1, 1), ("Raider", 8, 1), ("Raider (2)", 8, 3), ("Tern", 0, 0), ("Cook", 5, 5), ("Far", -2, 0)]
    tokens = [{"name": name, "x": 300 + 100 * x, "y": 200 + 100 * y} for name, x, y in places]
    tokens.append({"name": "Dreadnought", "x": 700, "y": 700, "width": 3, "height": 3})
    named = [{"name": "Gull"}, {"name": "Tern", "at": [2, 6]}, {"name": "Far"}]
    foes = [{"name": "Raider", "count": 2, "base": "scout_skiff"}, "dreadnought"]
    encounter = load(
        "s.json", {"s.json": scene(tokens=tokens)}, [each | {"base": "scout_skiff"} for each in named], foes
    )
    expected = {"Gull": [1, 1], "Tern": [2, 6], "Raider 1": [8, 1], "Raider 2": [8, 3], "Dreadnought": [5, 6]}
    assert expected.items() <= squares_of(encounter).items()
    assert "the token Far is off the map" in said(encounter)
    assert said(encounter).endswith("so they are left out: Cook")


def test_tokens_that_coarsening_puts_in_one_square_are_parted():
    tokens = [{"name": "Scout Skiff", "x": x, "y": 200} for x in (300, 400)]
    first, second = squares_of(load({"from": "s.json", "coarsen": 2}, {"s.json": scene(tokens=tokens)})).values()
    assert (first, max(second)) == ([0, 0], 1)


def test_the_last_line_for_a_compendiums_entry_counts():
    lines = "\n".join(json.dumps(scene(width, _id="a")) for width in (1000, 1200))
    assert size_of(load("s.db", {"s.db": lines.encode()})) == (12, 8)


FILES = SKY | {
    "big.json": scene(14400, 9600),
    "bomb.png": claiming_to_be(100_000, 100_000),
    "large.png": claiming_to_be(10_000, 10_000),
    "cut.png": SKY["sky.png"][:20],
    "a.svg": b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "a.bmp": picture(9, 9, "BMP"),
    "cut.dd2vtt": json.dumps(universal(4, 4)).encode()[:-30],
    "nan.uvtt": universal(4, 4, [[(0, 0), (float("nan"), 1)]]),
    "bare.uvtt": {"resolution": {}},
    "many.uvtt": b'{"line_of_sight": [' + b"0," * 1_000_000 + b"0]}",
    "two.db": b"\n".join(json.dumps(scene(_id=each)).encode() for each in "ab"),
    "ship.yaml": b"hp: 3",
}


@pytest.mark.parametrize(
    ("area", "key", "cause"),
    [
        ("big.json", "map", r"144 by 96 squares.*`crop: \[0, 0, 64, 64\]`.*`coarsen: 3`"),
        ({"from": "big.json", "coarsen": 2}, "map", "144 by 96 squares.*`coarsen: 3`"),
        ({"picture": "sky.png", "grid": 7}, "map", "100 by 60 squares.*`coarsen: 2`"),
        ({"from": "big.json", "crop": [100, 0, 64, 64]}, "map.crop", "past the map"),
        ({"from": "big.json", "crop": [0, 0, 0, 9]}, "map.crop", "at least 1"),
        ({"from": "sky.png", "grid": 70, "rows": ["..."]}, "map.rows", "10 by 6 squares, but the rows make 3 by 1"),
        ({"from": "big.json", "coarsen": 3, "size": [5, 5]}, "map.size", "leave `size` out"),
        ({"from": "sky.png", "grid": 5000}, "map.grid", "pixels to a square"),
        ({"from": "sky.png", "offset": [700, 0]}, "map.offset", "past the picture"),
        ({"size": [9, 9], "grid": 70}, "map.grid", "give `from` or `picture`"),
        ({"size": [65, 9]}, "map.size", "from 1 to 64"),
        ("30x16", "map", "`size: "),
        ("sly.png", "map", "Did you mean 'sky.png'"),
        ("bomb.png", None, "89 million pixels"),
        ("large.png", None, "89 million pixels"),
        ("cut.png", None, "cut short"),
        ("a.svg", None, "SVG"),
        ({"picture": "a.bmp"}, None, "not a PNG, JPEG, WebP or GIF"),
        ("cut.dd2vtt", None, "cut short"),
        ("nan.uvtt", "line_of_sight[0][1].x", "cannot be used"),
        ("bare.uvtt", "resolution.map_size", "is missing"),
        ("many.uvtt", None, "1,000,000 values"),
        ("two.db", None, "2 entries"),
        ("ship.yaml", None, "none of those"),
    ],
)
def test_faults_are_named(area, key, cause):
    with pytest.raises(vehenv.InputError, match=cause) as error:
        load(area, FILES)
    assert [each.key for each in error.value.problems] == [key]


def test_an_export_has_its_own_limit(tmp_path):
    path = tmp_path / "a.dd2vtt"
    path.write_text(json.dumps(universal(4, 4, notes="x" * 300_000)))
    assert check_file(str(path)).kind == "map"
    os.truncate(path, 64 * 2**20 + 1)
    with pytest.raises(vehenv.InputError, match="limit of 65,536 KiB"):
        check_file(str(path))


@pytest.mark.parametrize(
    ("name", "kind", "text"),
    [("big.json", "map", "a Foundry scene of 144 by 96 squares, each 5 ft"), ("sky.png", "picture", "700 by 420")],
)
def test_check_knows_them_and_other_commands_say_what_they_are(tmp_path, name, kind, text):
    (path := tmp_path / name).write_bytes(encoded(FILES)[name])
    checked = check_file(str(path))
    assert (checked.kind, text in checked.text) == (kind, True)
    with pytest.raises(vehenv.InputError, match="an encounter names it as `map`"):
        refuse_other_kinds(str(path), "config")
    with pytest.raises(vehenv.InputError, match="and not an encounter"):
        vehenv.load_encounter(path)


def test_check_finds_damage_past_the_header(tmp_path):
    (tmp_path / "a.png").write_bytes(SKY["sky.png"][:-200])
    with pytest.raises(vehenv.InputError, match=r"a\.png: this picture is cut short"):
        check_file(str(tmp_path / "a.png"))


RED, GREEN = picture(8, 8, colour="red"), picture(8, 8, colour="green")


@pytest.fixture(params=["sky.png", "{picture: sky.png, grid: 70}"])
def ambush(request, tmp_path):
    (tmp_path / "party").mkdir()
    sides = "players: {ships: [{from: party/gull.yaml}]}\nenemies: {ships: [{base: scout_skiff, token: green.png}]}"
    for name, data in {
        **SKY,
        "green.png": GREEN,
        "party/red.png": RED,
        "party/gull.yaml": b"{name: Gull, base: scout_skiff, token: red.png}",
        "ambush.yaml": f"ruleset: airship\nmap: {request.param}\n{sides}\n".encode(),
    }.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path / "ambush.yaml"


def pictures_of(encounter):
    return [encounter.picture.data, *(sheet.token and sheet.token.data for sheet in encounter.ships)]


def test_pictures_outlast_house_rules_and_a_move_but_stay_out_of_the_document(ambush):
    encounter, moved = vehenv.load_encounter(ambush), ambush.parent / "next/week/ambush.yaml"
    EditableEncounter.open(ambush).edited({0: [{"tier": "elite"}]}).write(moved)
    for each in (encounter, vehenv.load_encounter(encounter, {"repair_dc": 3}), vehenv.load_encounter(moved)):
        assert pictures_of(each) == [SKY["sky.png"], RED, GREEN]
        assert ".png" not in json.dumps(each.document)


def test_pictures_outlast_reinforcements(ambush):
    encounter = vehenv.load_encounter(ambush)
    record = encounter.record.copy()
    record["turn_order"][0, :2] = [0, 1]
    ships = Place([{"name": "Tern", "base": "scout_skiff", "token": "t.png"}, {"name": "Auk", "base": "scout_skiff"}])
    wider, _, _ = reinforce(encounter, record, Side.PLAYERS, ships, NONE, Bundle({"t.png": GREEN}))
    assert pictures_of(wider) == [SKY["sky.png"], RED, GREEN, None, GREEN]
