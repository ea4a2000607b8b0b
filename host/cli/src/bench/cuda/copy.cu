#ifndef COPY_KERNEL // Several benchmarks bring this file to one compilation.
#define COPY_KERNEL

extern "C" __global__ void copy(const float4* __restrict__ values, float4* __restrict__ out, u64 n) {
    THREAD(i);
    out[i] = values[i];
}

#endif
