"""Draws the cast in flat colours, standing for the visual novel and close for the role-playing frame."""

import sys
import tempfile
from math import radians
from pathlib import Path

import bpy
from mathutils import Euler, Vector
from PIL import Image, ImageChops, ImageFilter

ART = Path(__file__).resolve().parents[1]
THEMES = ART.parents[2] / "assets" / "village" / "themes"

SIZE = (680, 880)
# The picture's height in heads, and where the head's middle is in it.
HEADS, HEAD_AT = 3.5, 0.33
TURN = radians(-20)
INK = (58, 36, 44)

# Each mood's morph targets, and the head's nod and tilt in degrees.
MOODS = {
    "default": ({}, 0, 0),
    "happy": ({"smile": 1, "mouth_open": 0.35, "brows_up": 0.35}, -4, 6),
    "sad": ({"worry": 1, "frown": 0.35, "blink": 0.25}, 8, -5),
    "shocked": ({"brows_up": 1, "mouth_round": 0.8, "mouth_open": 0.4}, -6, -2),
}


def cel_material():
    """Vertex colours in three bands of light. It only emits, so a few samples are enough."""
    material = bpy.data.materials.new("cel")
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    facing = nodes.new("ShaderNodeVectorMath")
    facing.operation = "DOT_PRODUCT"
    facing.inputs[1].default_value = Vector((0.25, -0.8, 0.55)).normalized()
    link(nodes.new("ShaderNodeNewGeometry").outputs["Normal"], facing.inputs[0])
    bands = nodes.new("ShaderNodeValToRGB")
    stops = bands.color_ramp.elements
    shade, half, lit = (0.56, 0.46, 0.58, 1), (0.8, 0.72, 0.78, 1), (1.04, 1.02, 1, 1)
    stops[0].color, stops[1].color = shade, lit
    for place, colour in [(0.06, shade), (0.1, half), (0.42, half), (0.48, lit)]:
        stops.new(place).color = colour
    link(facing.outputs["Value"], bands.inputs[0])
    colour = nodes.new("ShaderNodeVertexColor")
    colour.layer_name = "Colour"
    shaded = nodes.new("ShaderNodeMixRGB")
    shaded.blend_type, shaded.inputs[0].default_value = "MULTIPLY", 1
    link(colour.outputs[0], shaded.inputs[1])
    link(bands.outputs[0], shaded.inputs[2])
    link(shaded.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def set_up(figure, armature):
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 6, 0, False
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.view_settings.view_transform = "Standard"
    scene.view_layers[0].material_override = cel_material()

    # The first frame of `idle`, held, so that the head can be posed over it.
    for track in armature.animation_data.nla_tracks:
        track.mute = track.name != "idle"
    scene.frame_set(0)
    armature.animation_data_clear()

    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.collection.objects.link(camera)
    scene.camera = camera
    # Broad shoulders have to fit too.
    height = max(figure.head * HEADS, figure.shoulder * 4.6)
    camera.data.type, camera.data.ortho_scale = "ORTHO", height
    camera.rotation_euler = (radians(90), 0, TURN)
    head = figure.head_centre
    middle = Vector((0, -head.z / 2, head.y - height * (0.5 - HEAD_AT)))
    camera.location = middle + camera.rotation_euler.to_matrix() @ Vector((0, 0, 5))


def render(armature, mood, path):
    morphs, nod, tilt = MOODS[mood]
    for key in bpy.data.objects["Face"].data.shape_keys.key_blocks:
        key.value = morphs.get(key.name, 0)
    turn = Euler((radians(nod), 0, radians(tilt)))
    armature.pose.bones["Head"].rotation_quaternion = turn.to_quaternion()
    bpy.context.scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)
    return Image.open(path).convert("RGBA")


def inked(picture):
    """With a line round it."""
    line = picture.getchannel("A").filter(ImageFilter.GaussianBlur(2.6))
    under = Image.new("RGBA", picture.size, INK)
    under.putalpha(line.point(lambda alpha: max(0, min(255, (alpha - 14) * 9))))
    return Image.alpha_composite(under, picture)


def close_up(picture):
    """The head and shoulders, before a glow."""
    side = SIZE[1] / HEADS * 1.75
    left, top = (SIZE[0] - side) / 2, SIZE[1] * HEAD_AT - side * 0.5
    head = picture.crop([round(edge) for edge in (left, top, left + side, top + side)])
    glow = ImageChops.invert(Image.radial_gradient("L")).resize(head.size)
    night, dusk = (Image.new("RGBA", head.size, it) for it in ("#0E1430", "#4A6296"))
    whole = Image.alpha_composite(Image.composite(dusk, night, glow), head)
    return whole.convert("RGB").resize((256, 256), Image.LANCZOS)


def main():
    sys.path.insert(0, str(ART))
    sys.dont_write_bytecode = True
    import gltf
    from people import character
    from people.cast import CAST

    names = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else list(CAST)
    for name in names:
        gltf.start_scene()
        character.build(name, CAST[name])
        armature = bpy.data.objects[name]
        set_up(CAST[name].figure, armature)
        for mood in MOODS:
            with tempfile.TemporaryDirectory() as folder:
                picture = inked(render(armature, mood, Path(folder) / "render.png"))
            for theme in ("novel", "quest"):
                (THEMES / theme / "people").mkdir(parents=True, exist_ok=True)
            close_up(picture).save(THEMES / f"quest/people/{name}-{mood}.jpg", quality=90)
            # Two bits fewer a channel cannot be seen, and make a much smaller file.
            coarse = picture.point(lambda level: level & 0xFC | level >> 6)
            coarse.save(THEMES / f"novel/people/{name}-{mood}.png", optimize=True)


if __name__ == "__main__":
    main()
