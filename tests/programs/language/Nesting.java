import java.util.List;
import java.util.function.*;

/** Captured variables and enclosing instances in awkward places. */
public class Nesting {
    int id = 7;
    final Supplier<Object> perConstructor = () -> new Object() {
        @Override public String toString() { return "field" + id; }
    };

    Nesting() {}

    Nesting(int id) { this.id = id; }

    static class Holder {
        final Supplier<?> supplier;

        Holder(Supplier<?> supplier) { this.supplier = supplier; }
    }

    class Middle {
        class Deep extends Holder {
            final int early;

            Deep(long wide) {
                early = id + 1;
                class Prologue {
                    String text() { return "" + wide + id + Middle.this.getClass().getSimpleName(); }
                }
                super(() -> (Supplier<String>) () -> new Prologue().text());
            }
        }
    }

    class Child extends Nesting {
        Child() { super(1); }

        class Grandchild extends Child {
            String ids() { return id + " " + Child.this.id + " " + Nesting.this.id; }
        }
    }

    enum Kind {
        FIRST(() -> "lambda") {
            @Override String describe() {
                class Wrapper {
                    String text() { return name() + supplier.get(); }
                }
                return new Wrapper().text();
            }
        };

        final Supplier<String> supplier;

        Kind(Supplier<String> supplier) { this.supplier = supplier; }

        abstract String describe();
    }

    interface Constants {
        Supplier<Object> MAKER = () -> new Object() {
            @Override public String toString() { return getClass().getName(); }
        };
    }

    static String locals(int outer, String text) {
        class Node extends Holder {
            class Part {
                String text() { return text + outer; }
            }

            final Function<Integer, Node> next = Node::new;

            Node(int depth) {
                super(() -> depth == 0 ? text : new Node(depth - 1).supplier.get() + "<" + outer);
            }
        }
        Supplier<Supplier<String>> nested = () -> {
            int middle = outer + 1;
            return new Supplier<>() {
                final String outer = "hidden";

                public String get() {
                    return new Node(2) {
                        String all() { return supplier.get() + this.new Part().text() + middle + outer; }
                    }.all();
                }
            };
        };
        return nested.get().get() + " " + new Node(0).next.apply(1).supplier.get();
    }

    static String inFinally(Object value) {
        String log = "";
        for (int i = 0; i < 2; i++) {
            int copy = i;
            try {
                if (i == 0) continue;
            } finally {
                class Twice {
                    int value() { return copy * 2; }
                }
                log += ((IntSupplier) () -> new Twice().value()).getAsInt();
            }
        }
        return log + switch (value) {
            case List<?> list when list.stream().allMatch(item -> item != list) -> ((Supplier<Integer>) list::size).get();
            default -> 0;
        };
    }

    public static void main(String[] args) {
        System.out.println(new Nesting().perConstructor.get() + " " + new Nesting(3).perConstructor.get());
        Middle.Deep deep = new Nesting().new Middle().new Deep(5);
        System.out.println(((Supplier<?>) deep.supplier.get()).get() + " " + deep.early);
        System.out.println(new Nesting().new Child().new Grandchild().ids());
        System.out.println(Kind.FIRST.describe() + " " + Constants.MAKER.get());
        System.out.println(locals(4, "t") + " " + inFinally(List.of(1, 2, 3)));
    }
}
