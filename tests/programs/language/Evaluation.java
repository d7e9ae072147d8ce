import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.*;

/** The order in which things happen, and where a stack trace says that they did. */
public class Evaluation {
    static class Lazy {
        static final int CONSTANT = 1;
        static int counter;

        static { System.out.print("loaded "); }

        static void touch() {}
    }

    static class Parent {
        String name = "parent";
        static String shared = "shared";
    }

    static class Child extends Parent implements Cloneable {
        String name = "child";

        String names() throws CloneNotSupportedException {
            super.name += "!";
            return name + super.name + ((Parent) this).name + ((Child) clone()).name;
        }
    }

    final int constant = 5;
    volatile long counter;

    static <T> T say(String text, T value) {
        System.out.print(text + " ");
        return value;
    }

    static void attempt(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            int line = List.of(e.getStackTrace()).stream().filter(frame -> frame.getClassName().equals("Evaluation")).findFirst().get().getLineNumber();
            System.out.println(e.getClass().getSimpleName() + " at " + line);
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.print(Lazy.CONSTANT + " ");
        say("receiver", (Lazy) null).touch();
        say("again", (Lazy) null).counter += say("value", 2);
        System.out.println(Lazy.counter + " " + new Child().names() + Child.shared);

        attempt(() -> say("array", (int[]) null)[say("index", 0)] = say("value", 1));
        attempt(() -> say("array", new int[0])[say("index", 0)] += say("value", 1));
        attempt(() -> System.out.print(say("object", (Evaluation) null).constant));
        attempt(() -> {
            Object[] objects = new String[1];
            objects[0] = 1;
        });
        attempt(() -> "chain"
            .trim()
            .substring(9)
            .length());
        attempt(() -> Math.max(1,
            1
            / args.length));
        attempt(() -> {
            List<String> none = null;
            for (String item : none) {}
        });
        attempt(() -> System.out.print(args.length == 0 ? (Integer) null : 0));
        attempt(() -> System.out.print((int) (Object) 1L));
        attempt(() -> {
            throw new IllegalStateException(
                String.valueOf(1));
        });
        attempt(() -> {
            if (args.length == 0
                && args[0] == null) return;
        });

        VarHandle handle = MethodHandles.lookup().findVarHandle(Evaluation.class, "counter", long.class);
        Evaluation target = new Evaluation();
        handle.setVolatile(target, 40L);
        System.out.println((long) handle.getAndAdd(target, 2L) + " " + handle.compareAndSet(target, 42L, 0L) + handle.get(target));

        IntBinaryOperator boxes = java.util.Objects::hash;
        Consumer<Long> discards = Long::valueOf;
        LongFunction<Object> wraps = List::of;
        Supplier<Object> widens = "abc"::length;
        discards.accept(1L);
        System.out.println(boxes.applyAsInt(1, 2) + " " + wraps.apply(3) + widens.get());
        System.out.println(("a" + 1 == (Object) "a1") + " " + (char) ('a' + 1) + (1 / 3f) + 1e7 + 100L * Integer.MAX_VALUE);
    }
}
