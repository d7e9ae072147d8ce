import java.util.ArrayList;
import java.util.Scanner;

class Ticket {
    private static int nextNumber = 101;
    private int number;
    private String item;

    public Ticket(String item) {
        this.item = item;
        number = nextNumber;
        nextNumber++;
    }

    public String toString() {
        return "Ticket " + number + ": " + item;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        ArrayList<Ticket> tickets = new ArrayList<>();
        while (true) {
            System.out.print("Item to leave (or close): ");
            String line = in.nextLine();
            if (line.equals("close")) break;
            tickets.add(new Ticket(line));
        }
        for (Ticket t : tickets) {
            System.out.println(t);
        }
        System.out.println("Items held: " + tickets.size());
    }
}
