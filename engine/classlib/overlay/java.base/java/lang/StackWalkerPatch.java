package java.lang;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a stack trace, so it sees at most 1,024 frames. */
final class StackWalkerPatch {
    private boolean retainClassRef;

    public <T> T walk(Function<? super Stream<StackWalker.StackFrame>, ? extends T> function) {
        return function.apply(Arrays.stream(new Throwable().getStackTrace())
                .dropWhile(element -> element.getClassName().equals("java.lang.StackWalker"))
                .filter(element -> !element.getClassName().equals("java.lang.reflect.Method"))
                .map(element -> new WalkedFrame(element, retainClassRef)));
    }

    public void forEach(Consumer<? super StackWalker.StackFrame> action) {
        walk(Stream::toList).forEach(action);
    }

    public Class<?> getCallerClass() {
        return walk(frames -> frames.skip(1).findFirst())
                .orElseThrow(() -> new IllegalCallerException("no caller"))
                .getDeclaringClass();
    }
}
