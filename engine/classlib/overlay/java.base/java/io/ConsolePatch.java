package java.io;

import java.nio.charset.StandardCharsets;
import jdk.internal.io.JdkConsoleImpl;

/** Every run has a console on its standard streams, as a program in a terminal has. */
final class ConsolePatch {
    private static int ttyStatus() {
        return Console.TTY_STDIN_MASK | Console.TTY_STDOUT_MASK | Console.TTY_STDERR_MASK;
    }

    private static Console instantiateConsole() {
        return new ProxyingConsole(new JdkConsoleImpl(StandardCharsets.UTF_8, StandardCharsets.UTF_8));
    }
}
