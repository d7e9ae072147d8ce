import java.util.ArrayDeque;
import java.util.Queue;

class Mailbox {
    private final Queue<String> letters = new ArrayDeque<>();

    synchronized void post(String letter) {
        letters.add(letter);
        notifyAll();
    }

    synchronized String take() throws InterruptedException {
        if (letters.isEmpty()) {
            wait();
        }
        return letters.remove();
    }

    void read() {
        try {
            System.out.println(Thread.currentThread().getName() + " reads " + take());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Mailbox box = new Mailbox();
        Thread ada = new Thread(box::read, "Ada");
        Thread bob = new Thread(box::read, "Bob");
        ada.start();
        bob.start();
        box.post("a postcard");
        box.post("a bill");
        ada.join();
        bob.join();
    }
}
