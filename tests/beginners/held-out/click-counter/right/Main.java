import java.util.Scanner;

class Counter {
    private int value;

    public void click() {
        value++;
    }

    public int getValue() {
        return value;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Counter visitors = new Counter();
        System.out.print("Visitors today: ");
        int n = sc.nextInt();
        for (int i = 0; i < n; i++) {
            visitors.click();
        }
        System.out.println("The counter shows " + visitors.getValue());
    }
}
