"""Runs inside Blender: renders an OpenVDB file of a fire with the Principled Volume shader."""

import sys

import bpy

source, picture = sys.argv[sys.argv.index("--") + 1 :]
scene = bpy.context.scene
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.object.volume_import(filepath=source)
volume = bpy.context.object
bpy.ops.mesh.primitive_plane_add(size=3)

material = bpy.data.materials.new("Fire")
material.use_nodes = True
nodes = material.node_tree.nodes
nodes.remove(nodes["Principled BSDF"])
shader = nodes.new("ShaderNodeVolumePrincipled")
shader.inputs["Color Attribute"].default_value = "color"
shader.inputs["Blackbody Intensity"].default_value = 30
material.node_tree.links.new(shader.outputs[0], nodes["Material Output"].inputs["Volume"])
volume.data.materials.append(material)

scene.camera.location = (0, -2.2, 0.45)
scene.camera.rotation_euler = (1.55, 0, 0)
scene.render.engine = "CYCLES"
scene.cycles.samples = 24
scene.cycles.use_denoising = False
scene.render.resolution_x = scene.render.resolution_y = 400
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)

low, high = (volume.evaluated_get(bpy.context.view_layer.depsgraph).bound_box[k] for k in (0, 6))
print("The volume reaches from", tuple(low), "to", tuple(high))
assert abs(low[2]) < 0.05, "the volume does not stand on the floor"
assert low[0] < 0 < high[0] and low[1] < 0 < high[1], "the volume is not over the origin"
pixels = bpy.data.images.load(picture).pixels[:]
flame = sum(red > blue + 0.25 for red, blue in zip(pixels[::4], pixels[2::4], strict=True))
print(f"{flame / 400**2:.1%} of the picture is flame")
assert flame > 0.01 * 400**2, "the picture shows no flame"
