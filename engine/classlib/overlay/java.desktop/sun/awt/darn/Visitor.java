package sun.awt.darn;

import java.awt.Toolkit;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.darn.Vm;
import sun.awt.util.ThreadGroupUtils;

/**
 * Stands for the user, on a thread of its own as a window system's events come. It performs the workspace's gestures,
 * watches until the program is idle or has been in motion for long enough, and then ends the run.
 */
final class Visitor extends Thread {
    private static final long MILLISECOND = 1_000_000;
    /** How often it looks at a program that is waiting for a timer, and at one that is computing. */
    private static final long GLANCE = 10 * MILLISECOND, BUSY_GLANCE = MILLISECOND;
    /** The steps that count as a second of watching, for a program that draws and hardly ever sleeps. */
    private static final long STEPS_PER_SECOND = 20_000_000;
    /** How long a program may compute before it is given the next gesture anyway. */
    private static final int GLANCES_TO_SETTLE = 3;

    /** From the least to the most. */
    private enum Activity {
        IDLE,
        STUCK,
        SLEEPING,
        BUSY
    }

    private static Visitor present;
    private static int windows;

    private final String[] gestures;

    private Visitor(String[] gestures) {
        super(ThreadGroupUtils.getRootThreadGroup(), null, "AWT-Input", 0, false);
        this.gestures = gestures;
        setDaemon(true);
    }

    /** Null if nobody uses the program's windows, as in a test. */
    private static native String[] gestures();

    /** The seconds for which an animation is watched. */
    private static native int patience();

    /** The virtual time since the program started. */
    private static native long nanos();

    private static native long steps();

    /** Ends the run. */
    private static native void leave(boolean isAnimating);

    static synchronized void windowMade() {
        windows++;
        if (present != null) {
            LockSupport.unpark(present);
        } else if (gestures() instanceof String[] gestures) {
            present = new Visitor(gestures);
            present.start();
            Vm.beforeReading = present::settle;
        }
    }

    static synchronized void windowDisposed() {
        windows--;
    }

    @Override
    public void run() {
        settle();
        for (PageWindow peer : Display.windows) peer.lookForListeners();
        for (String line : gestures) perform(Gesture.parse(line));
        boolean isAnimating = watch(null);
        Display.isHeld = isAnimating;
        leave(isAnimating);
    }

    /** A gesture whose window never comes, as after an edit, is dropped. */
    private void perform(Gesture gesture) {
        for (long due = gesture.millis() * MILLISECOND; nanos() < due; ) pause(due - nanos());
        settle();
        if (gesture.target() == null) watch(gesture);
        if (gesture.target() instanceof PageWindow peer) {
            peer.toFront();
            settle();
            gesture.perform(peer);
        }
    }

    /** Waits for a gesture's window, if given one. Returns false if the program became idle first. */
    private boolean watch(Gesture awaited) {
        long since = nanos(), sinceSteps = steps();
        long patience = Integer.toUnsignedLong(patience());
        for (int figures = Display.figures; ; ) {
            Activity activity = settle();
            if (windows == 0 || activity == Activity.STUCK) {
                // The program ends, or is found to be deadlocked, as any other is.
                LockSupport.park();
                since = nanos();
                sinceSteps = steps();
                continue;
            }
            if (activity == Activity.IDLE) return false;
            boolean hasDrawnEnough = figures != Display.figures && steps() - sinceSteps > patience * STEPS_PER_SECOND;
            if (awaited != null && awaited.target() != null) return true;
            if (hasDrawnEnough || nanos() - since >= patience * 1000 * MILLISECOND) return true;
            figures = Display.figures;
            if (activity == Activity.SLEEPING) pause(GLANCE);
        }
    }

    /** Lets the program finish what it is doing, if that does not take long. */
    private Activity settle() {
        Activity activity = activity();
        for (int i = 0; i < GLANCES_TO_SETTLE && activity == Activity.BUSY; i++) {
            pause(BUSY_GLANCE);
            activity = activity();
        }
        return activity;
    }

    private static void pause(long nanos) {
        if (currentThread() == present) Thread.interrupted();
        LockSupport.parkNanos(nanos);
    }

    private Activity activity() {
        // No other thread can run in the few steps after this, so all are seen at one moment.
        Thread.yield();
        Thread[] threads = new Thread[16];
        int count;
        while ((count = getThreadGroup().enumerate(threads)) == threads.length) threads = new Thread[2 * count];
        Activity most = Activity.IDLE;
        for (int i = 0; i < count; i++) {
            State state = threads[i] == this || threads[i] == currentThread() ? State.WAITING : threads[i].getState();
            if (state == State.RUNNABLE) return Activity.BUSY;
            if (state == State.TIMED_WAITING) most = Activity.SLEEPING;
            if (state == State.BLOCKED && most == Activity.IDLE) most = Activity.STUCK;
        }
        boolean isFrozen = most == Activity.IDLE && Toolkit.getDefaultToolkit().getSystemEventQueue().peekEvent() != null;
        return isFrozen ? Activity.STUCK : most;
    }
}
