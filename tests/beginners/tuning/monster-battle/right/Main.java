import java.util.Scanner;

class Fighter
{
    String name;
    int health;
    int power;

    Fighter(String name, int health, int power)
    {
        this.name = name;
        this.health = health;
        this.power = power;
    }

    void attack(Fighter other)
    {
        other.health -= power;
        if (other.health < 0)
            other.health = 0;
        System.out.println(name + " attacks, " + other.name + " has " + other.health + " HP");
    }
}

public class Main
{
    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.print("Knight health and power: ");
        Fighter knight = new Fighter("Knight", sc.nextInt(), sc.nextInt());
        Fighter troll = new Fighter("Troll", 30, 7);

        while (knight.health > 0 && troll.health > 0)
        {
            knight.attack(troll);
            if (troll.health > 0)
                troll.attack(knight);
        }
        if (knight.health > 0)
            System.out.println("The knight wins");
        else
            System.out.println("The troll wins");
    }
}
