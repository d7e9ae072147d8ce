import edu.rice.cs.cunit.threadCheck.OnlyThreadWithName;
import edu.rice.cs.cunit.threadCheck.predicates.OnlySynchronizedThis;

class Printer {
    private int pages;

    @OnlyThreadWithName("spooler")
    void print(String text) {
        System.out.println(text + " is on page " + nextPage());
    }

    @OnlySynchronizedThis
    int nextPage() {
        return ++pages;
    }

    public static void main(String[] args) throws InterruptedException {
        Printer printer = new Printer();
        Thread spooler = new Thread(() -> {
            synchronized (printer) {
                printer.print("The report");
            }
        }, "spooler");
        spooler.start();
        spooler.join();
        printer.print("The invoice");
    }
}
