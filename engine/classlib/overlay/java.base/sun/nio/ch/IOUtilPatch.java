package sun.nio.ch;

final class IOUtilPatch {
    static int iovMax() {
        return 1024;
    }

    static long writevMax() {
        return Integer.MAX_VALUE;
    }
}
