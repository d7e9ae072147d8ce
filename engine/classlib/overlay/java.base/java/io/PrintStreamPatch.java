package java.io;

import java.nio.charset.Charset;
import sun.nio.cs.UTF_8;

final class PrintStreamPatch extends FilterOutputStream {
    private Charset charset;
    private BufferedWriter textOut;
    private OutputStreamWriter charOut;

    private PrintStreamPatch() {
        super(null);
    }

    /** Every write begins here. The writer is not changed at boot, since that would move the step at which a seed is drawn. */
    private void ensureOpen() throws IOException {
        if (out == null) throw new IOException("Stream closed");
        if (!(textOut instanceof DirectWriter) && charset == UTF_8.INSTANCE) {
            textOut = new DirectWriter((PrintStream) (Object) this, charOut);
        }
    }
}
