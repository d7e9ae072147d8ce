import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);

        System.out.print("An animal: ");
        String animal = console.nextLine();
        System.out.print("A colour: ");
        String colour = console.nextLine();
        System.out.print("A place: ");
        String place = console.nextLine();

        System.out.println("Once a " + colour + " " + animal + " walked" + "all the way to " + place + ".");
        System.out.println("The " + animal + " never came back.");
    }
}
