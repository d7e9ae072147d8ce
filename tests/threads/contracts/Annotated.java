// Tally: Annotated$Base.inherited 1 1
// Tally: Annotated$Child.inherited 0 1
// Tally: Annotated$Confined.<init> 0 1
// Tally: Annotated$Below.added 0 1
// Tally: Annotated$Listener.heard 1 1
// Tally: Annotated$Box.put 0 1
// Tally: Annotated.locked 1 1
// Tally: Annotated.pair 1 2
// Tally: Annotated.small 1 1
// Tally: Annotated.either 2 1
// Tally: Annotated.described 1 1
import edu.rice.cs.cunit.threadCheck.*;
import edu.rice.cs.cunit.threadCheck.predicates.*;

class Annotated {
    static class Base {
        @OnlyThreadWithName("worker")
        void inherited() {}
    }

    static class Child extends Base {
        @Override
        void inherited() {}
    }

    @NotThreadWithName(value = "ma.*", regex = true)
    static class Confined {}

    static class Above {
        void old() {}
    }

    @NotThreadWithName("worker")
    static class Middle extends Above {}

    static class Below extends Middle {
        @Override
        void old() {}

        void added() {}
    }

    interface Listener {
        @OnlyThreadWithName("worker")
        void heard();
    }

    interface Sink<T> {
        @NotNullArgument(0)
        void put(T item);
    }

    static class Box implements Sink<String> {
        @Override
        public void put(String item) {}
    }

    @PredicateLink(value = Annotated.class, method = "isBelow", arguments = true)
    @interface Below10 {
        int limit() default 10;
    }

    @Combine(Combine.Mode.OR)
    @interface WorkerOrLocked {
        OnlyThreadWithName name() default @OnlyThreadWithName("worker");

        OnlySynchronizedThis lock() default @OnlySynchronizedThis;
    }

    static boolean isBelow(Object receiver, Object[] arguments, int limit) {
        return (Long) arguments[0] < limit;
    }

    @OnlySynchronizedThis
    void locked() {}

    @DistinctArguments({0, 1})
    @NotNullArgument(1)
    void pair(Object first, Object second) {}

    @Below10
    static void small(long number) {}

    @WorkerOrLocked
    void either() {}

    @OnlyRunBy({@ThreadDesc(name = "work.*"), @ThreadDesc(eventThread = true)})
    void described() {}

    void onBothThreads() {
        new Base().inherited();
        Listener listener = () -> {};
        listener.heard();
        either();
        described();
    }

    void onMain() {
        new Child().inherited();
        new Confined();
        new Box().put(null);
        locked();
        synchronized (this) {
            locked();
            either();
        }
        pair("a", "b");
        pair("a", "a");
        pair("a", null);
        small(9);
        small(10);
    }

    void main() throws Exception {
        Below below = new Below();
        Thread worker = new Thread(() -> {
            onBothThreads();
            below.old();
            below.added();
        }, "worker");
        worker.start();
        worker.join();
        onBothThreads();
        onMain();
    }
}
