class Kitchen {
    static final Object pan = new Object();
    static final Object knife = new Object();

    static void fryOnions() {
        synchronized (pan) {
            synchronized (knife) {
                System.out.println("The onions are done.");
            }
        }
    }

    static void fryPeppers() {
        synchronized (knife) {
            synchronized (pan) {
                System.out.println("The peppers are done.");
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread ada = new Thread(Kitchen::fryOnions, "Ada");
        Thread bob = new Thread(Kitchen::fryPeppers, "Bob");
        ada.start();
        bob.start();
        ada.join();
        bob.join();
        System.out.println("Dinner is served.");
    }
}
