package java.lang;

import java.io.InputStream;
import java.io.PrintStream;

final class SystemPatch {
    static InputStream in;
    static PrintStream out;
    static PrintStream err;

    static native void initPhase1();

    static native void initPhase3();

    private static void setIn0(InputStream stream) {
        in = stream;
    }

    private static void setOut0(PrintStream stream) {
        out = stream;
    }

    private static void setErr0(PrintStream stream) {
        err = stream;
    }
}
