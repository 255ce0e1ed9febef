// A workgroup of 32 asks a question, and each thread gets all 32 answers.
// Where the 32 are one subgroup, the hardware does it in one instruction.
// With any other subgroup size, or none, the answers meet in shared memory.
#if SUBGROUPS
#extension GL_KHR_shader_subgroup_ballot : require
#define ONE_SUBGROUP (gl_SubgroupSize == 32u && gl_NumSubgroups == 1u)
#endif

layout(local_size_x = 32) in;

shared uint votes;

// This thread's bit in the answers.
uint my_lane() {
#if SUBGROUPS
    if (ONE_SUBGROUP) return gl_SubgroupInvocationID;
#endif
    return gl_LocalInvocationID.x;
}

// region vote
uint vote(bool yes) {
#if SUBGROUPS
    if (ONE_SUBGROUP) return subgroupBallot(yes).x;
#endif
    barrier();
    votes = 0u;
    barrier();
    if (yes) atomicOr(votes, 1u << my_lane());
    barrier();
    return votes;
}
// endregion vote
