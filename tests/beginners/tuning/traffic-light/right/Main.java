import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner input = new Scanner(System.in);
        System.out.print("Light colour: ");
        String light = input.nextLine().toLowerCase();

        switch (light)
        {
            case "red":
                System.out.println("Stop");
                break;
            case "amber":
                System.out.println("Get ready");
                break;
            case "green":
                System.out.println("Go");
                break;
            default:
                System.out.println("The light is broken");
        }
    }
}
