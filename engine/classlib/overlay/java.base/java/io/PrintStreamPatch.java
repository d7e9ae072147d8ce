package java.io;

public final class PrintStreamPatch {
    private BufferedWriter textOut;
    private OutputStreamWriter charOut;

    public static void makeConsole(Object stream) {
        PrintStreamPatch console = (PrintStreamPatch) stream;
        console.textOut = new ConsoleWriter((PrintStream) stream, console.charOut);
    }
}
