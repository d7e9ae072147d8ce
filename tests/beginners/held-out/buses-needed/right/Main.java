import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Students going on the trip: ");
        int students = sc.nextInt();
        System.out.print("Seats per bus: ");
        int seats = sc.nextInt();

        int buses = (int) Math.ceil((double) students / seats);
        System.out.println("Buses needed: " + buses);
    }
}
