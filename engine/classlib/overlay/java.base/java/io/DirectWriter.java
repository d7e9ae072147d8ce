package java.io;

/**
 * Gives the text of a {@code PrintStream} back to it as bytes. The usual way there, through two buffers
 * and an encoder, takes several times as many steps.
 */
final class DirectWriter extends BufferedWriter {
    private final PrintStream stream;

    /** The first half of a surrogate pair, until the second comes. */
    private String unpaired;

    DirectWriter(PrintStream stream, Writer encoder) {
        super(encoder, 1);
        this.stream = stream;
    }

    @Override
    public void write(String text) {
        if (unpaired != null) text = unpaired.concat(text);
        unpaired = null;
        int last = text.length() - 1;
        if (last >= 0 && Character.isHighSurrogate(text.charAt(last))) {
            unpaired = text.substring(last);
            text = text.substring(0, last);
        }
        byte[] bytes = text.getBytes(stream.charset());
        if (bytes.length > 0) stream.write(bytes, 0, bytes.length);
    }

    @Override
    public void write(char[] text) {
        write(new String(text));
    }

    @Override
    void flushBuffer() {}
}
