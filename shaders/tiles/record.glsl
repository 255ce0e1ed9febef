// A projected splat: 32 bytes, as one vector in each of two buffers.
struct Record {
    vec2 center_px;
    vec3 to_sigmas;  // see lib/to_sigmas.glsl
    float depth;  // as a depth buffer would hold it
    vec3 color;
    float opacity;
};

const float MAX_HALF = 65504.0;

void pack_record(Record it, out uvec4 head, out uvec4 tail) {
    vec3 color = min(it.color, MAX_HALF);
    head = floatBitsToUint(vec4(it.center_px, it.to_sigmas.xy));
    tail.xy = floatBitsToUint(vec2(it.to_sigmas.z, it.depth));
    tail.z = packHalf2x16(color.rg);
    tail.w = packHalf2x16(vec2(color.b, 0.0))
           | packUnorm2x16(vec2(0.0, it.opacity));
}

Record unpack_record(uvec4 head, uvec4 tail) {
    vec4 a = uintBitsToFloat(head);
    vec2 b = uintBitsToFloat(tail.xy);
    vec3 color = vec3(unpackHalf2x16(tail.z), unpackHalf2x16(tail.w).x);
    return Record(
        a.xy, vec3(a.zw, b.x), b.y, color, unpackUnorm2x16(tail.w).y
    );
}
