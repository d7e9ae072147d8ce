import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** The exceptions that the VM itself throws, with their messages, and class initialisation. */
public class VmErrors {
    static class Node {
        Node next;
        int[] values;
        long weight;

        Node child(String name, int[] path) {
            return null;
        }
    }

    static class Broken {
        static int value = 1 / Integer.parseInt("0");
    }

    interface Quiet {
        int ID = trace("Quiet");
    }

    interface Loud {
        int ID = trace("Loud");

        default void speak() {}
    }

    static class Base {
        static int id = trace("Base");
    }

    static class Derived extends Base implements Quiet, Loud {
        static int id = trace("Derived");
    }

    static Node root;

    static int trace(String name) {
        System.out.println("initialising " + name);
        return 1;
    }

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException | Error e) {
            System.out.println(e);
        }
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    static synchronized void failLocked() {
        throw new IllegalStateException("locked");
    }

    public static void main(String[] args) {
        attempt(() -> root.next = null);
        attempt(() -> new Node().child("a", null).weight++);
        root = new Node();
        attempt(() -> root.next.child("b", null));
        attempt(() -> root.values[0] = 1);
        attempt(() -> System.out.println(root.values.length));
        attempt(() -> {
            synchronized (root.next) {
                root = null;
            }
        });
        attempt(() -> {
            throw new NullPointerException();
        });
        attempt(() -> (new int[2])[2]++);
        attempt(() -> System.out.println(new long[args.length - 1].length));
        attempt(() -> System.out.println(5L % args.length));
        attempt(() -> System.out.println((String) (Object) 1));
        attempt(() -> System.out.println((List<?>) (Object) root));
        attempt(() -> ((Object[]) new String[1])[0] = 1);
        attempt(() -> System.arraycopy(new int[2], 1, new int[2], 0, 2));
        attempt(() -> System.arraycopy(new int[2], 0, new long[2], 0, 2));
        attempt(() -> System.arraycopy(new Object[] {"a", 1}, 0, new String[2], 0, 2));
        attempt(() -> System.out.println("é€".charAt(1) + "ÿ".charAt(0) + "€".length() + "" + "€".charAt(1)));
        attempt(() -> System.out.println("é€".charAt(1) + "ÿ".charAt(0) + "€".length()));
        attempt(() -> System.out.println(new HashMap<String, Long>().get("absent") + 1));
        attempt(() -> new ArrayList<>().get(-1));
        attempt(() -> root.notify());
        attempt(() -> descend(0));
        attempt(() -> Broken.value++);
        attempt(() -> Broken.value++);
        attempt(VmErrors::failLocked);
        System.out.println(Thread.holdsLock(VmErrors.class));
        new Derived();
        try {
            attempt(null);
            failLocked();
        } catch (IllegalStateException e) {
            System.out.println(List.of(e.getStackTrace()));
        }
    }
}
