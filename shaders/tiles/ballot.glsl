// In a workgroup of 32 threads, each thread learns what the others have. Where
// they are one subgroup, the hardware does that in an instruction or two. With
// any other subgroup size, or none, it goes through shared memory.
#if SUBGROUPS && defined(GL_KHR_shader_subgroup_ballot) \
    && defined(GL_KHR_shader_subgroup_arithmetic)
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define HAS_SUBGROUPS
// Intel's drivers can report 32 lanes while they run 8, so ask the lanes.
bool one_subgroup = bool(ALWAYS_32_LANES) || subgroupBallot(true).x == ~0u;
#endif

layout(local_size_x = 32) in;

// This thread's number, and its bit in a ballot.
uint lane =
#ifdef HAS_SUBGROUPS
    one_subgroup ? gl_SubgroupInvocationID :
#endif
    gl_LocalInvocationID.x;

// region ballot_in_memory
shared uint votes;

uint ballot_in_memory(bool yes) {
    barrier();
    if (lane == 0u) votes = 0u;
    barrier();
    if (yes) atomicOr(votes, 1u << lane);
    barrier();
    return votes;
}
// endregion ballot_in_memory

// A bit for each thread that says yes.
uint ballot(bool yes) {
#ifdef HAS_SUBGROUPS
    return one_subgroup ? subgroupBallot(yes).x : ballot_in_memory(yes);
#else
    return ballot_in_memory(yes);
#endif
}

// The sum of a count below 64 over the threads before this one, and over all.
uvec2 scan_lanes(uint count) {
    uvec2 sums = uvec2(0), lanes = uvec2((1u << lane) - 1u, ~0u);
#ifdef HAS_SUBGROUPS
    if (one_subgroup) {
        uint sum = subgroupInclusiveAdd(count);
        sums = uvec2(sum - count, subgroupBroadcast(sum, 31u));
    } else
#endif
    for (uint bit = 1u; bit < 64u; bit *= 2u) {
        sums += bit * uvec2(bitCount(ballot((count & bit) != 0u) & lanes));
    }
    return sums;
}
