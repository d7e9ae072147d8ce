package jdk.internal.misc;

final class UnsafeConstantsPatch {
    static int ADDRESS_SIZE0 = 8;
    static int PAGE_SIZE = 4096;
    static boolean UNALIGNED_ACCESS = true;
}
