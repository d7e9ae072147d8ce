import java.util.Scanner;

class Dog {
    private String name;
    private int age;

    public Dog(String name, int age) {
        this.name = name;
        age = age;
    }

    public int humanYears() {
        return age * 7;
    }

    public String getName() {
        return name;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.print("Dog's name: ");
        String n = kb.nextLine();
        System.out.print("Dog's age: ");
        int a = kb.nextInt();
        Dog d = new Dog(n, a);
        System.out.println(d.getName() + " is " + d.humanYears() + " in human years.");
    }
}
